<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>$id</id>
  <metadata_license>CC0-1.0</metadata_license>
  <name>Oakheart</name>
  <summary>$summary</summary>
  <description>
    <p>$description</p>
  </description>
  <launchable type="desktop-id">oakheart.desktop</launchable>
  <provides>
    <binary>oakheart</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="$version" date="$date"/>
  </releases>
</component>
