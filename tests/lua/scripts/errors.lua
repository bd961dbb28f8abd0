-- Mistakes are named, and change nothing.
local support = dofile "tests/lua/scripts/support.lua"
local raises = support.raises
local shooter = assert(sinew.load("animators/shooter.json"))
local tiny = assert(sinew.load_string(support.tiny()))
local names = {
    sinew = sinew, shooter = shooter, tiny = tiny, hero = shooter:instance(), legs = sinew.locomotion(),
    bench = support.animator(shooter, support.workshop):instance(), nan = 0 / 0,
}
local function state() return names.hero:save() .. names.bench:save() .. names.legs:save() end
local before = state()

for code, expected in pairs {
    ["hero.controllers.sped = 1"] = 'script:1: no controller "sped"; did you mean "speed"?',
    ["return hero.controllers.SPEED"] = 'did you mean "speed"?',
    ["hero.controllers.quite_other = 1"] = "there are these: speed, aim_x, aim_y, jump, roll, airborne, dead",
    ["hero.speed = 1"] = "did you mean controllers.speed?",
    ["hero:updaet(1)"] = 'no field "updaet"; did you mean "update"?',
    ["hero.controllers = {}"] = 'the field "controllers" can only be read',
    ["hero.update(1)"] = "sinew.Instance expected, got number",
    ["hero.controllers[1] = 1"] = "the controller's name must be a string, not a number",
    ["hero.controllers['speed\\0x'] = 1"] = "must not hold a zero byte",
    ["hero.controllers.speed = '1'"] = "speed must be a number, not a string",
    ["hero.controllers.speed = nil"] = "speed must be a number, not nil",
    ["hero.controllers.speed = nan"] = "speed must be finite, not NaN",
    ["hero.controllers.speed = -1 / 0"] = "speed must be finite, not infinite",
    ["hero.controllers.speed = 1e300"] = "speed must fit a 32-bit float",
    ["hero.controllers.speed = {1, 2, 3}"] = "speed must be one number",
    ["bench.controllers.at = {1, 2}"] = "at must have 3 numbers",
    ["bench.controllers.at = {1, 2, 3, 4}"] = "at must have 3 numbers",
    ["bench.controllers.at = {1, 'two', 3}"] = "the y of at must be a number, not a string",
    ["bench.controllers.at = {x = 1, y = 2, z = nan}"] = "at must be finite",
    ["bench:set('facing', 1, 2)"] = "facing must have 3 or 4 numbers",
    ["bench:set('facing', 0, 0, 0, 0)"] = "length 0",
    ["bench.controllers.fixed = 1"] = 'the controller "fixed" is frozen',
    ["hero:advance('speed', true)"] = "must be a number, not a boolean",
    ["hero:update()"] = "dt must be a number, not nil",
    ["hero:update(nan)"] = "dt must be finite",
    ["hero.states.body = 'ded'"] = 'no state "ded"; did you mean "dead"?',
    ["hero:set_state('bod', 'dead')"] = 'no machine "bod"; did you mean "body"?',
    ["hero:set_state('body', 'dead', -1)"] = "the fade must be 0 or more, not -1",
    ["hero:play('hand', 'Reload')"] = 'no slot "hand"; did you mean "hands"?',
    ["hero:play('hands', 'reload')"] = 'no clip "reload"; did you mean "Reload"?',
    ["hero:play('hands', 'Walk')"] = 'the slot "hands" does not list the clip "Walk"',
    ["hero:play('hands', 'Reload', {fadein = 1})"] = 'no key "fadein"; did you mean "fade_in"?',
    ["hero:play('hands', 'Reload', {speed = 0})"] = "speed must not be 0",
    ["hero:play('hands', 'Reload', 0.5)"] = "the options must be a table, not a number",
    ["hero:play('hands', 'Reload', {0.5})"] = "must have names for keys",
    ["hero:socket('muzle')"] = 'did you mean "muzzle"?',
    ["hero:bone('haed')"] = 'did you mean "head"?',
    ["hero:morph('gnu')"] = 'did you mean "gun"?',
    ["hero:palette(9)"] = "no skin 9",
    ["hero:bone_matrix('head', 1)"] = "must be a table",
    ["hero:capture(1)"] = 'no snapshot "1"; there are none',
    ["bench:store_pose(3, tiny:instance())"] = "the same bones",
    ["bench:reset_mask('wavign')"] = 'did you mean "waving"?',
    ["hero:set_detail(0.5)"] = "the level must be a whole number",
    ["hero:set_transform {postion = {1, 2, 3}}"] = 'did you mean "position"?',
    ["hero:set_transform {rotation = {0, 0, 0, 0}}"] = "rotation must not be all 0",
    ["hero:switch(hero)"] = "sinew.Animator expected, got sinew.Instance",
    ["hero:switch(tiny, {reset_controllers = 1})"] = "must be true or false",
    ["hero:layer_over(bench)"] = "layer = true",
    ["shooter:names('clip')"] = 'did you mean "clips"?',
    ["sinew.load()"] = "the path must be a string, not nil",
    ["sinew.load('a.json', {model_of = hero})"] = "model_of must be an animator",
    ["sinew.locomotion {facing = 'travle'}"] = 'no facing "travle"; did you mean "travel"?',
    ["sinew.locomotion {velocity = {tiem = 1}}"] = 'did you mean "time"?',
    ["sinew.locomotion {scale = 0}"] = "scale must be above 0",
    ["legs:configure {ground = 0}"] = "ground must be a function, not a number",
    ["legs:wish {speed = nan}"] = "speed must be finite",
    ["legs:place(1, 2)"] = "z must be a number, not nil",
    ["legs:apply()"] = "sinew.Instance expected",
    ["legs:apply(hero, legs)"] = "sinew.Instance expected",
    ["legs.heading = 0"] = "can only be read",
} do
    raises(expected, assert(load(code, "=script", "t", names)))
    assert(state() == before, code)
end

local function refuses(expected, done, message)
    assert(done == nil and message:find(expected, 1, true), message)
end
refuses("absent.json", sinew.load("absent.json"))
refuses("hero.json:2:", sinew.load_string('{"model": "mannequin.glb",\n"rules": [{"type": "animation", "clip": "Wlak"}]}',
    "hero.json", {model_of = shooter}))
refuses("damaged", names.hero:restore(names.hero:save():sub(1, -2)))
refuses("another animator", names.hero:restore(names.bench:save()))
refuses("not a locomotion's", names.legs:restore(""))

-- A ground function may go wrong in any way, and all goes on afterwards.
local hero = assert(sinew.load("animators/explorer.json", {model_of = shooter})):instance()
local ground
local legs = sinew.locomotion {ground = function(...) return ground(...) end}
local function step()
    legs:update(0.1)
    legs:apply(hero)
    hero:update(0.1)
end
for expected, faulty in pairs {
    ["no floor"] = function() error("no floor") end,
    ["must return nil, a distance"] = function() return "near" end,
    ["not NaN"] = function() return 1, 0, 0 / 0, 0 end,
    ["cannot use the locomotion that called it"] = function() legs:update(1) end,
    ["cannot use the instance that called it"] = function(_, y) hero:reset() return y end,
    ["yield"] = coroutine.yield,
} do
    ground = faulty
    raises(expected, coroutine.wrap(step))
    ground = function(_, y) return y end
    step()
    assert(legs.is_on_ground)
end

local thrown, calls = {}, 0
ground = function() calls = calls + 1 error(thrown) end
assert(select(2, pcall(hero.update, hero, 0.1)) == thrown and calls == 1)

local other = sinew.locomotion {ground = function(_, y) return y - 0.125 end}
ground = function(_, y)
    other:update(0.1)
    return y - select(2, other:position())
end
legs:update(2)
support.near(select(2, legs:position()), 0.125, 1e-3)
