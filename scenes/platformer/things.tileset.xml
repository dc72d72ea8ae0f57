<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="things" tilewidth="16" tileheight="16" tilecount="32" columns="8">
 <image source="art/sprites.png" width="128" height="64"/>
 <tile id="0" type="hero"/>
 <tile id="9" type="coin"/>
 <tile id="16" type="beetle"/>
 <tile id="19" type="mushroom"/>
 <tile id="22" type="lantern"/>
 <tile id="28" type="goal"/>
</tileset>
