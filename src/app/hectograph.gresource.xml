<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/hectograph/Hectograph">
    <file alias="hecto-about.ui">window/hecto-about.ui</file>
    <file alias="hecto-bar-legend.ui">table/hecto-bar-legend.ui</file>
    <file alias="hecto-bookmark-sidebar.ui">bookmarks/hecto-bookmark-sidebar.ui</file>
    <file alias="hecto-choice-item.ui">widgets/hecto-choice-item.ui</file>
    <file alias="hecto-choice-row.ui">widgets/hecto-choice-row.ui</file>
    <file alias="hecto-connect-dialog.ui">window/hecto-connect-dialog.ui</file>
    <file alias="hecto-context-menus.ui">widgets/hecto-context-menus.ui</file>
    <file alias="hecto-data-heading.ui">table/hecto-data-heading.ui</file>
    <file alias="hecto-data-table.ui">table/hecto-data-table.ui</file>
    <file alias="hecto-details-pane.ui">details/hecto-details-pane.ui</file>
    <file alias="hecto-tab-bar.ui">details/hecto-tab-bar.ui</file>
    <file alias="hecto-diagram-view.ui">widgets/hecto-diagram-view.ui</file>
    <file alias="hecto-durations-page.ui">durations/hecto-durations-page.ui</file>
    <file alias="hecto-durations-panel.ui">durations/hecto-durations-panel.ui</file>
    <file alias="hecto-event-row.ui">events/hecto-event-row.ui</file>
    <file alias="hecto-event-sidebar.ui">events/hecto-event-sidebar.ui</file>
    <file alias="hecto-event-view.ui">events/hecto-event-view.ui</file>
    <file alias="hecto-filter-bar.ui">events/hecto-filter-bar.ui</file>
    <file alias="hecto-finding-row.ui">findings/hecto-finding-row.ui</file>
    <file alias="hecto-findings-page.ui">findings/hecto-findings-page.ui</file>
    <file alias="hecto-heap-options.ui">heap/hecto-heap-options.ui</file>
    <file alias="hecto-heap-page.ui">heap/hecto-heap-page.ui</file>
    <file alias="hecto-hover-card.ui">widgets/hecto-hover-card.ui</file>
    <file alias="hecto-instances-panel.ui">intervals/hecto-instances-panel.ui</file>
    <file alias="hecto-interval-stepper.ui">intervals/hecto-interval-stepper.ui</file>
    <file alias="hecto-intervals-page.ui">intervals/hecto-intervals-page.ui</file>
    <file alias="hecto-live-button.ui">window/hecto-live-button.ui</file>
    <file alias="hecto-long-list.ui">table/hecto-long-list.ui</file>
    <file alias="hecto-notice-bar.ui">window/hecto-notice-bar.ui</file>
    <file alias="hecto-mark-view.ui">bookmarks/hecto-mark-view.ui</file>
    <file alias="hecto-process-page.ui">summary/hecto-process-page.ui</file>
    <file alias="hecto-path-page.ui">path/hecto-path-page.ui</file>
    <file alias="hecto-profile-page.ui">profile/hecto-profile-page.ui</file>
    <file alias="hecto-run-dialog.ui">record/hecto-run-dialog.ui</file>
    <file alias="hecto-run-panel.ui">record/hecto-run-panel.ui</file>
    <file alias="hecto-trial-row.ui">record/hecto-trial-row.ui</file>
    <file alias="hecto-tune-window.ui">record/hecto-tune-window.ui</file>
    <file alias="hecto-scaling-page.ui">scaling/hecto-scaling-page.ui</file>
    <file alias="hecto-slowest-page.ui">slowest/hecto-slowest-page.ui</file>
    <file alias="hecto-source-sidebar.ui">source/hecto-source-sidebar.ui</file>
    <file alias="hecto-table-card.ui">table/hecto-table-card.ui</file>
    <file alias="hecto-table-page.ui">table/hecto-table-page.ui</file>
    <file alias="hecto-tables-view.ui">table/hecto-tables-view.ui</file>
    <file alias="hecto-threads-page.ui">threads/hecto-threads-page.ui</file>
    <file alias="hecto-timeline-pair.ui">timeline/hecto-timeline-pair.ui</file>
    <file alias="hecto-timeline-view.ui">timeline/hecto-timeline-view.ui</file>
    <file alias="hecto-track-chooser.ui">timeline/hecto-track-chooser.ui</file>
    <file alias="hecto-welcome-page.ui">window/hecto-welcome-page.ui</file>
    <file alias="hecto-window.ui">window/hecto-window.ui</file>
    <file alias="gtk/help-overlay.ui">window/help-overlay.ui</file>
    <file>icons/scalable/apps/org.hectograph.Hectograph.svg</file>
    <file alias="icons/scalable/apps/org.hectograph.Hectograph-symbolic.svg">icons/symbolic/apps/org.hectograph.Hectograph-symbolic.svg</file>
    <file>high-contrast.css</file>
    <file>style.css</file>
    <file>sample.eventlog.xz</file>
  </gresource>
</gresources>
