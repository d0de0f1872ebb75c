<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="hectograph">
  <schema id="org.hectograph.Hectograph" path="/org/hectograph/Hectograph/">
    <key name="window-width" type="i">
      <range min="1" max="16384"/>
      <default>1400</default>
      <summary>Width of the window</summary>
    </key>
    <key name="window-height" type="i">
      <range min="1" max="16384"/>
      <default>880</default>
      <summary>Height of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximised</summary>
    </key>
    <key name="sidebar-width" type="i">
      <range min="0" max="16384"/>
      <default>320</default>
      <summary>Width of the sidebar</summary>
    </key>
    <key name="details-share" type="d">
      <range min="0" max="1"/>
      <default>0.415</default>
      <summary>Share of the height that the details pane takes</summary>
    </key>

    <!-- A key that has the name of an action, of the application or the window, keeps its state. -->
    <key name="style" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'system'</default>
      <summary>Light or dark style</summary>
    </key>
    <key name="show-sidebar" type="b">
      <default>true</default>
      <summary>Whether the sidebar shows</summary>
    </key>
    <key name="show-details" type="b">
      <default>true</default>
      <summary>Whether the details pane shows</summary>
    </key>
    <key name="hidden-tracks" type="s">
      <default>''</default>
      <summary>Ids of hidden groups and tracks, between commas</summary>
    </key>
    <key name="show-labels" type="b">
      <default>false</default>
      <summary>Whether the timeline labels events</summary>
    </key>
    <key name="greyscale" type="b">
      <default>false</default>
      <summary>Whether charts are drawn in greys</summary>
    </key>
    <key name="heap-form" type="s">
      <choices>
        <choice value="stacked"/>
        <choice value="normalised"/>
        <choice value="stream"/>
        <choice value="lines"/>
      </choices>
      <default>'stacked'</default>
      <summary>Form of the heap chart</summary>
    </key>
    <key name="heap-bands" type="u">
      <default>15</default>
      <summary>How many heap bands are drawn apart, or 0 for all</summary>
    </key>
    <key name="durations-by" type="s">
      <choices>
        <choice value="time"/>
        <choice value="count"/>
      </choices>
      <default>'time'</default>
      <summary>What the bars of a histogram measure</summary>
    </key>
    <key name="start-prefix" type="s">
      <default>'START '</default>
      <summary>Prefix of the messages that start an interval</summary>
    </key>
    <key name="stop-prefix" type="s">
      <default>'STOP '</default>
      <summary>Prefix of the messages that stop an interval</summary>
    </key>
    <key name="log-prefixes" type="a{s(ss)}">
      <default>{}</default>
      <summary>The start and stop prefixes that were set for single logs, by their fingerprints</summary>
    </key>
    <key name="source-folders" type="aay">
      <default>[]</default>
      <summary>The folders in which to look for source files, besides those around a log</summary>
    </key>
    <key name="editor-command" type="s">
      <default>''</default>
      <summary>The command that opens the file %f at the line %l; empty for the default editor</summary>
    </key>
  </schema>
</schemalist>
