<!-- Silent until the first instance sets the log up. -->
<configuration>
  <root level="OFF"/>
</configuration>
