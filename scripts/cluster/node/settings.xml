<!-- A build inside the node has no network, so it reads this machine's local repository as its mirror. -->
<settings>
  <mirrors>
    <mirror>
      <id>local</id>
      <mirrorOf>*</mirrorOf>
      <url>file:///mirror</url>
    </mirror>
  </mirrors>
</settings>
