<tileset name="tiles" tilewidth="8" tileheight="8"/>
