<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<cp:coreProperties xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/">
  <dc:title>Services Agreement</dc:title>
  <dc:description>A sample contract between invented parties.</dc:description>
  <dc:language>en-US</dc:language>
</cp:coreProperties>
