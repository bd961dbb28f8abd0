-- The editor's annotations have all that the binding has, and no more.
local path = "src/lua/annotations/sinew.lua"
assert(loadfile(path))

local classes, aliases, class, params = {}, {}, nil, {}
for line in io.lines(path) do
    local name, choices = line:match('^%-%-%-@alias (%S+) (".*)')
    if name then
        aliases[name] = {}
        for choice in choices:gmatch('"(.-)"') do aliases[name][choice] = true end
    end
    name = line:match("^%-%-%-@class (%S+)")
    if name then
        class = {}
        classes[name] = class
    end
    local field, optional = line:match("^%-%-%-@field ([%w_]+)(%??)")
    if field then class[field] = optional == "" or "optional" end
    params[#params + 1] = line:match("^%-%-%-@param ([%w_.]+)")
    local method, arguments = line:match("^function %w+[.:]([%w_]+)%((.-)%)")
    if method then
        assert(table.concat(params, ", ") == arguments, method .. ": its parameters and their notes differ")
        class[method], params = true, {}
    end
end

local function agree(name, actual, is_sample)
    local noted = assert(classes[name] or aliases[name], name)
    for key in pairs(actual) do assert(noted[key], name .. " lacks " .. key) end
    for key, how in pairs(noted) do
        assert(actual[key] ~= nil or (is_sample and how == "optional"), "the binding has no " .. name .. "." .. key)
    end
    classes[name], aliases[name] = nil, nil
end

-- The methods and the properties are the first two upvalues of __index.
local function members(object)
    local all = {}
    for upvalue = 1, 2 do
        for key in pairs(select(2, debug.getupvalue(debug.getmetatable(object).__index, upvalue))) do all[key] = true end
    end
    return all
end

-- The error for a name that is like none lists them all.
local odd = "??????????"
local function accepted(...)
    local all = {}
    for key in select(2, pcall(...)):match("there are these: (.*)"):gmatch("[%w_]+") do all[key] = true end
    return all
end

local shooter = assert(sinew.load("animators/shooter.json"))
local hero, legs, keys = shooter:instance(), sinew.locomotion(), {[odd] = 1}
hero:play("hands", "Reload")
hero:update(1)
hero:update(0.2)

agree("sinew", sinew)
agree("sinew.Animator", members(shooter))
agree("sinew.Instance", members(hero))
agree("sinew.Locomotion", members(legs))
agree("sinew.Reloader", members(sinew.watch("animators/sentry.json")))
agree("sinew.WatchOptions", accepted(sinew.watch, "", keys))
agree("sinew.LoadOptions", accepted(sinew.load, "", keys))
agree("sinew.InstanceOptions", accepted(shooter.instance, shooter, keys))
agree("sinew.SwitchOptions", accepted(hero.switch, hero, shooter, keys))
agree("sinew.PlayOptions", accepted(hero.play, hero, "hands", "Reload", keys))
agree("sinew.Transform", accepted(hero.set_transform, hero, keys))
agree("sinew.LocomotionOptions", accepted(sinew.locomotion, keys))
agree("sinew.Smoothing", accepted(sinew.locomotion, {tilt = keys}))
agree("sinew.Wish", accepted(legs.wish, legs, keys))
agree("sinew.Facing", accepted(sinew.locomotion, {facing = odd}))
agree("sinew.Tilting", accepted(sinew.locomotion, {tilting = odd}))
agree("sinew.Topic", accepted(shooter.names, shooter, odd))
agree("sinew.Event", hero:events()[1], true)
agree("sinew.ControllerInfo", shooter:controller("speed"), true)
agree("sinew.ClipInfo", shooter:clip("Walk"), true)
assert(not next(classes) and not next(aliases), "this is not checked: " .. tostring(next(classes) or next(aliases)))
