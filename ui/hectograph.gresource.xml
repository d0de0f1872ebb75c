<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/hectograph/Hectograph">
    <file>hecto-hover-card.ui</file>
    <file>hecto-timeline-view.ui</file>
    <file>hecto-notice-bar.ui</file>
    <file>hecto-welcome-page.ui</file>
    <file>hecto-window.ui</file>
    <file alias="gtk/help-overlay.ui">help-overlay.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
