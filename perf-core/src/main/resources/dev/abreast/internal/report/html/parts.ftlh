<#-- The columns of a Table, which scroll sideways where the page is narrow. -->
<#macro table columns title>
<div class="scroll" role="region" aria-label="${title}" tabindex="0">
<table>
  <thead><tr><#list columns as column><th scope="col"<#if column.figures> class="figure"</#if>>${column.heading}</th></#list></tr></thead>
  <tbody>
  <#list columns[0].cells as first>
  <tr><#list columns as column><td<#if column.figures> class="figure"</#if>>${column.cells[first?index]}</td></#list></tr>
  </#list>
  </tbody>
</table>
</div>
</#macro>
