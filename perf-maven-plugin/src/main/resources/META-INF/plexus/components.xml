<?xml version="1.0" encoding="UTF-8"?>
<!-- Declared here and not by annotation, since Maven 3.6 cannot scan Java 17 classes. -->
<component-set>
  <components>
    <component>
      <role>org.apache.maven.AbstractMavenLifecycleParticipant</role>
      <role-hint>abreast</role-hint>
      <implementation>dev.abreast.internal.maven.nested.BuildExtension</implementation>
      <requirements>
        <requirement>
          <role>org.apache.maven.project.ProjectDependenciesResolver</role>
          <field-name>resolver</field-name>
        </requirement>
      </requirements>
    </component>
    <component>
      <role>org.apache.maven.execution.MojoExecutionListener</role>
      <role-hint>abreast</role-hint>
      <implementation>dev.abreast.internal.maven.nested.ToolchainWatcher</implementation>
      <requirements>
        <requirement>
          <role>org.apache.maven.toolchain.ToolchainManager</role>
          <field-name>toolchains</field-name>
        </requirement>
      </requirements>
    </component>
  </components>
</component-set>
