<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/hectograph/Hectograph">
    <file>hecto-hover-card.ui</file>
    <file>hecto-timeline-view.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
