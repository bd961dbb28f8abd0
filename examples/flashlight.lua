-- Sets off, breaks into a run and ducks, looking around all the while. The script sets controllers and nothing
-- else: there is no clip or bone name in this file.
--
--     LUA_CPATH='build/lua/?.so' lua5.4 examples/flashlight.lua animators/flashlight.json
local sinew = require "sinew"

local hero = assert(sinew.load(arg[1] or "animators/flashlight.json")):instance()
local controllers = hero.controllers
local light = {}

for frame = 0, 240 do
    local seconds = frame / 60
    controllers.speed = seconds
    controllers.stance = seconds > 3
    controllers.look_x = 60 - 30 * seconds
    controllers.look_y = 10 * seconds - 20
    hero:update(1 / 60)

    -- A game would draw with hero:palette(), and put its light here.
    if frame % 30 == 0 then
        hero:socket_matrix("flashlight", light)
        print(("%.1f s: the light is at %5.2f %5.2f %5.2f and shines along %5.2f %5.2f %5.2f"):format(
            seconds, light[13], light[14], light[15], light[9], light[10], light[11]))
    end
end
