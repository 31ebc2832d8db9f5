<?xml version="1.0" encoding="UTF-8"?>
<!-- An <absolute-ordering> in web.xml turns off the initializers of jars that it does not list. This is the name to list. -->
<web-fragment xmlns="https://jakarta.ee/xml/ns/jakartaee" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
              xsi:schemaLocation="https://jakarta.ee/xml/ns/jakartaee https://jakarta.ee/xml/ns/jakartaee/web-fragment_6_0.xsd"
              version="6.0">
  <name>weir_jaxrs</name>
  <distributable/>
  <ordering>
    <after><name>weir</name></after>
    <before><others/></before>
  </ordering>
</web-fragment>
