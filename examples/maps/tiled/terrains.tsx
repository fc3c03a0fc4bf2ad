<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="Highground" tilewidth="64" tileheight="56" tilecount="72" columns="6">
 <image source="terrains.png" width="384" height="672"/>
 <tile id="0" type="grass"/>
 <tile id="1" type="meadow"/>
 <tile id="2" type="field"/>
 <tile id="3" type="road"/>
 <tile id="4" type="sand"/>
 <tile id="5" type="riverbed"/>
 <tile id="6" type="forest"/>
 <tile id="7" type="pinewood"/>
 <tile id="8" type="rock"/>
 <tile id="9" type="snow"/>
 <tile id="10" type="crag"/>
 <tile id="11" type="stone"/>
 <tile id="12" type="planks"/>
 <tile id="13" type="house"/>
 <tile id="14" type="tower"/>
 <tile id="15" type="shallows"/>
 <tile id="16" type="deep"/>
 <tile id="17" type="swamp"/>
 <tile id="18" type="cliff"/>
 <tile id="19" type="mountain"/>
 <tile id="20" type="cave"/>
 <tile id="21" type="fungus"/>
 <tile id="22" type="village"/>
 <tile id="23" type="keep"/>
 <tile id="24" type="gate"/>
 <tile id="25" type="masonry"/>
 <tile id="26" type="bedrock"/>
 <tile id="27" type="chasm"/>
 <tile id="28" type="lava"/>
 <tile id="29" type="stumps"/>
 <tile id="30" type="rubble"/>
 <tile id="31" type="barricade"/>
 <tile id="32" type="flowers"/>
 <tile id="33" type="hills"/>
 <tile id="34" type="moss"/>
 <tile id="35" type="ferns"/>
 <tile id="36" type="savanna"/>
 <tile id="37" type="desert"/>
 <tile id="38" type="tundra"/>
 <tile id="39" type="ice"/>
 <tile id="40" type="light forest"/>
 <tile id="41" type="autumn grove"/>
 <tile id="42" type="autumn wood"/>
 <tile id="43" type="snowy wood"/>
 <tile id="44" type="jungle"/>
 <tile id="45" type="vines"/>
 <tile id="46" type="palms"/>
 <tile id="47" type="acacias"/>
 <tile id="48" type="willows"/>
 <tile id="49" type="snowy peak"/>
 <tile id="50" type="redrock"/>
 <tile id="51" type="red crag"/>
 <tile id="52" type="salt flat"/>
 <tile id="53" type="basalt"/>
 <tile id="54" type="geyser"/>
 <tile id="55" type="snowy house"/>
 <tile id="56" type="adobe"/>
 <tile id="57" type="temple"/>
 <tile id="58" type="torch"/>
 <tile id="59" type="shrine"/>
 <tile id="60" type="pillar"/>
 <tile id="61" type="fort"/>
 <tile id="62" type="ruins"/>
 <tile id="63" type="ziggurat"/>
 <tile id="64" type="pass"/>
 <tile id="65" type="lair"/>
 <tile id="66" type="hoard"/>
</tileset>
