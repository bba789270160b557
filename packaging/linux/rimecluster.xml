<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-rimecluster">
    <comment>RimeCluster project</comment>
    <glob pattern="*.rime"/>
  </mime-type>
</mime-info>
