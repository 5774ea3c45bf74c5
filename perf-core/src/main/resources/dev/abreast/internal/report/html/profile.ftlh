<#import "parts.ftlh" as part>
<section id="profile">
  <h2>Where the time went</h2>
  <#list profiles as profile>
  <div class="card profile">
    <h3>${profile.title}</h3>
    <p>${profile.time}<#if !profile.tables?has_content> No method stands out of the noise.</#if></p>
    <#list profile.tables as title, columns>
    <h4>${title}</h4>
    <@part.table columns title/>
    </#list>
    <#list profile.notes as note><p class="note">${note}</p></#list>
    <figure class="flame with-script">
      <figcaption>
        <b>Differential flame graph</b>
        <label>Widths from <select><option value="candidate">the candidate</option><option value="baseline">the baseline</option></select></label>
      </figcaption>
      <div class="frames"></div>
      <p class="readout" aria-live="polite"></p>
    </figure>
  </div>
  </#list>
</section>
