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
      <match type="string" offset="0" value="x = ">
        <match type="string" offset="5:24" value=", y = ">
          <match type="string" offset="12:48" value=", rule = "/>
        </match>
      </match>
    </magic>
  </mime-type>
  <mime-type type="text/x-life-pattern">
    <comment>Life pattern</comment>
    <sub-class-of type="text/plain"/>
    <icon name="cellarium"/>
    <glob pattern="*.cells"/>
    <glob pattern="*.lif"/>
    <glob pattern="*.life"/>
    <!-- Other programs' files end in .mc too, so macrocell is known by its first line alone. -->
    <magic>
      <match type="string" offset="0" value="#Life 1.0"/>
      <match type="string" offset="0" value="[M2]"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-life-pattern+gzip">
    <comment>Life pattern (compressed)</comment>
    <sub-class-of type="application/gzip"/>
    <icon name="cellarium"/>
    <glob pattern="*.rle.gz"/>
    <glob pattern="*.mc.gz"/>
    <glob pattern="*.cells.gz"/>
    <glob pattern="*.lif.gz"/>
  </mime-type>
</mime-info>
