<?xml version="1.0"?>
<shop xmlns:p="urn:price">
  <!-- stock -->
  <item id="a1" p:unit="kg">Salt &amp; pepper <b>fine</b></item>
  <note><![CDATA[a < b]]></note>
</shop>
