-- Walks up to a keypad under one animator and types a code under another. The script hands the last pose over
-- and sets three controllers; the fade and the IK are the animator's business.
--
--     LUA_CPATH='build/lua/?.so' lua5.4 examples/keypad.lua animators/flashlight.json animators/keypad.json
local sinew = require "sinew"

local DT <const> = 1 / 60

local function run(hero, frames, moving, rate)
    for _ = 1, frames do
        hero:advance(moving, rate * DT)
        hero:update(DT)
    end
end

local function type_code(hero, code)
    run(hero, 60, "action", 1) -- to the pad
    for digit in code:gmatch("%d") do
        local row, column = (digit - 1) // 3, (digit - 1) % 3
        local x, y = -0.075 - 0.045 * column, 1.3875 - 0.045 * row
        hero.controllers.key = {x, y, 0.56}
        hero.controllers.press = 0
        run(hero, 20, "action", 0)
        print(("key %s is at %.4f %.4f 0.5600, the fingertip at %.4f %.4f %.4f"):format(
            digit, x, y, hero:socket("fingertip")))
        run(hero, 10, "action", 0)
    end
    run(hero, 60, "action", 1) -- and back
end

local walk = assert(sinew.load(arg[1] or "animators/flashlight.json"))
local keypad = assert(sinew.load(arg[2] or "animators/keypad.json", {model_of = walk}))
local walker, typist = walk:instance(), keypad:instance()

run(walker, 45, "speed", 1)
typist:store_pose("before", walker)
type_code(typist, "1937")
