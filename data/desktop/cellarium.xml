<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-cellarium-world">
    <comment>Cellarium world</comment>
    <icon name="cellarium"/>
    <glob pattern="*.cellarium"/>
    <magic priority="60">
      <match type="string" offset="0" value="\211Cellarium\r\n"/>
    </magic>
  </mime-type>
  <!-- Bitmaps also end in .rle, so the content tells the two apart. -->
  <mime-type type="text/x-life-rle">
    <comment>Life pattern (RLE)</comment>
    <sub-class-of type="text/plain"/>
    <icon name="cellarium"/>
    <glob pattern="*.rle"/>
    <magic priority="40">
      <match type="string" offset="0" value="#CXRLE"/>
      <match type="string" offset="0:4096" value=", rule = "/>
    </magic>
  </mime-type>
  <mime-type type="text/x-life-pattern">
    <comment>Life pattern</comment>
    <sub-class-of type="text/plain"/>
    <icon name="cellarium"/>
    <glob pattern="*.cells"/>
    <glob pattern="*.lif"/>
    <glob pattern="*.life"/>
    <glob pattern="*.mc"/>
    <magic>
      <match type="string" offset="0" value="#Life 1.0"/>
      <match type="string" offset="0" value="[M2]"/>
    </magic>
  </mime-type>
</mime-info>
