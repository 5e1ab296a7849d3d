<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <!-- A scene is a TOML file that names a physics. The low weight leaves all other TOML files as they are. -->
  <mime-type type="application/x-fieldlab-scene">
    <comment>Fieldlab scene</comment>
    <sub-class-of type="application/toml"/>
    <icon name="app.fieldlab"/>
    <glob pattern="*.toml" weight="40"/>
    <magic priority="60">
      <match type="string" offset="0:2000" value="physics = &quot;electrostatics&quot;"/>
      <match type="string" offset="0:2000" value="physics = 'electrostatics'"/>
      <match type="string" offset="0:2000" value="physics = &quot;membrane&quot;"/>
      <match type="string" offset="0:2000" value="physics = 'membrane'"/>
    </magic>
  </mime-type>
  <!-- Older desktops do not know TOML, and would take every such file for a scene. -->
  <mime-type type="application/toml">
    <comment>TOML document</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.toml"/>
  </mime-type>
</mime-info>
