<rig><bone name='base'><rotation y='20'/></bone>
<bone name='arm'><parent>base</parent><position y='1'/><ikX><lower>-40</lower><upper>40</upper><resistance>0.5</resistance></ikX></bone>
<bone name='hand'><parent>arm</parent><position z='1'/><ikY><locked>1</locked></ikY></bone>
<bone name='finger'><parent>hand</parent><position z='1'/><dynamic>true</dynamic></bone>
<bone name='L_Lamp'><parent>base</parent><position x='1'/></bone>
<bone name='R_Lamp'><parent>base</parent><position x='-1'/></bone></rig>
