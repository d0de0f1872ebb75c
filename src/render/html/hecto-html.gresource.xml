<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/hectograph/Hectograph">
    <file>hecto-html.css</file>
    <file>hecto-html.js</file>
  </gresource>
</gresources>
