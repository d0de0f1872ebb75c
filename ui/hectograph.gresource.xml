<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/hectograph/Hectograph">
    <file>hecto-about.ui</file>
    <file>hecto-bar-legend.ui</file>
    <file>hecto-bookmark-sidebar.ui</file>
    <file>hecto-choice-item.ui</file>
    <file>hecto-choice-row.ui</file>
    <file>hecto-connect-dialog.ui</file>
    <file>hecto-context-menus.ui</file>
    <file>hecto-data-heading.ui</file>
    <file>hecto-data-table.ui</file>
    <file>hecto-details-pane.ui</file>
    <file>hecto-diagram-view.ui</file>
    <file>hecto-durations-page.ui</file>
    <file>hecto-durations-panel.ui</file>
    <file>hecto-event-row.ui</file>
    <file>hecto-event-sidebar.ui</file>
    <file>hecto-event-view.ui</file>
    <file>hecto-filter-bar.ui</file>
    <file>hecto-heap-options.ui</file>
    <file>hecto-heap-page.ui</file>
    <file>hecto-hover-card.ui</file>
    <file>hecto-instances-panel.ui</file>
    <file>hecto-interval-stepper.ui</file>
    <file>hecto-intervals-page.ui</file>
    <file>hecto-live-button.ui</file>
    <file>hecto-long-list.ui</file>
    <file>hecto-notice-bar.ui</file>
    <file>hecto-place-view.ui</file>
    <file>hecto-process-page.ui</file>
    <file>hecto-profile-page.ui</file>
    <file>hecto-table-card.ui</file>
    <file>hecto-table-page.ui</file>
    <file>hecto-tables-view.ui</file>
    <file>hecto-threads-page.ui</file>
    <file>hecto-timeline-view.ui</file>
    <file>hecto-track-chooser.ui</file>
    <file>hecto-welcome-page.ui</file>
    <file>hecto-window.ui</file>
    <file alias="gtk/help-overlay.ui">help-overlay.ui</file>
    <file>icons/scalable/apps/org.hectograph.Hectograph.svg</file>
    <file alias="icons/scalable/apps/org.hectograph.Hectograph-symbolic.svg">icons/symbolic/apps/org.hectograph.Hectograph-symbolic.svg</file>
    <file>style-hc.css</file>
    <file>style.css</file>
    <file>sample.eventlog.xz</file>
  </gresource>
</gresources>
