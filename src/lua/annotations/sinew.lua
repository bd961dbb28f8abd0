---@meta sinew
-- For the Lua language server: add this folder to `workspace.library`. It is never run.
-- Units are the model's, seconds and degrees. +Y is up, and characters face +Z.

---@alias sinew.Vector number[]|{x: number, y: number, z: number, w: number?}|userdata
---@alias sinew.Topic "bones"|"clips"|"controllers"|"events"|"machines"|"masks"|"morphs"|"slots"|"snapshots"|"sockets"|"states"
---@alias sinew.Facing "look"|"travel"|"freely"
---@alias sinew.Tilting "normal"|"corners"|"level"|"frozen"

---Takes a ray in the world. Returns nil for a miss, or the distance and, if it likes, the normal.
---@alias sinew.Ground fun(x: number, y: number, z: number, dx: number, dy: number, dz: number, length: number): number?, number?, number?, number?

---@class sinew.Transform
---@field position? sinew.Vector
---@field rotation? sinew.Vector A quaternion
---@field scale? sinew.Vector|number

---@class sinew.LoadOptions
---@field model_of? sinew.Animator Shares its model, instead of loading the file's own
---@field layer? boolean Allows `layer_over`
---@field max_events? integer The most that one update lists

---@class sinew.WatchOptions
---@field fade? number Seconds over which an instance's old pose gives way
---@field layer? boolean
---@field max_events? integer

---@class sinew.InstanceOptions
---@field phase? number Where looping clocks start, as a fraction of their clips

---@class sinew.SwitchOptions
---@field fade? number
---@field phase? number
---@field reset_controllers? boolean Instead of keeping them by name
---@field carry_on? boolean Clocks, fades and one-shots go on, as in a reload

---@class sinew.PlayOptions
---@field fade_in? number The slot's own if left out; 0 cuts
---@field fade_out? number
---@field speed? number Below 0 plays backwards
---@field skip? number Seconds to leave out at the beginning
---@field weight? number

---@class sinew.Smoothing
---@field time? number About how long it takes to get 98% of the way
---@field range? number The size of change that it suits

---@class sinew.LocomotionOptions
---@field ground? sinew.Ground
---@field scale? number Of the model in the world
---@field facing? sinew.Facing What the body turns to while it moves
---@field body_relative? boolean A wish's angles count from the body
---@field no_turning? boolean
---@field no_turn_in_place? boolean
---@field limit_look? boolean A look past its limits stops, instead of dragging the body round
---@field keep_height? boolean The height does not follow the ground
---@field root_motion? boolean Only `move` and `place` change the position
---@field look_x? sinew.Smoothing
---@field look_y? sinew.Smoothing
---@field direction? sinew.Smoothing
---@field velocity? sinew.Smoothing
---@field stance? sinew.Smoothing
---@field tilt? sinew.Smoothing
---@field look_left? number
---@field look_right? number
---@field look_up? number
---@field look_down? number
---@field turn_time? number About what a quarter turn takes
---@field turn_in_place_left? number The look from which it starts
---@field turn_in_place_right? number
---@field turn_in_place_time? number
---@field tilting? sinew.Tilting
---@field tilt_left? number
---@field tilt_right? number
---@field tilt_up? number
---@field tilt_down? number
---@field tilt_width? number
---@field tilt_length? number
---@field step_height? number How far up and down the ground is looked for

---@class sinew.Wish
---@field speed? number
---@field direction? number A heading: 0 is +Z, and 90 is +X
---@field look_x? number A heading
---@field look_y? number Up from level
---@field stance? number 0 is upright, and 1 crouched

---@class sinew.Event
---@field name string
---@field weight number The clip's share of the pose
---@field clip string
---@field moment number How far into the update, from 0 to 1

---@class sinew.ControllerInfo
---@field min number
---@field max number
---@field value number At the start
---@field smooth number
---@field wrap boolean
---@field frozen boolean
---@field trigger boolean
---@field feed? string
---@field vector? number[]
---@field rotation? number[]

---@class sinew.ClipInfo
---@field duration number
---@field events {name: string, time: number}[]

---@class sinew
---@field version string
local sinew = {}

---@param path string
---@param options? sinew.LoadOptions
---@return sinew.Animator? animator
---@return string? message
function sinew.load(path, options) end

---@param text string
---@param path? string Names the text in messages, and locates the files that it refers to
---@param options? sinew.LoadOptions
---@return sinew.Animator? animator
---@return string? message
function sinew.load_string(text, path, options) end

---Loads an animator that is to follow changes to its files.
---@param path string
---@param options? sinew.WatchOptions
---@return sinew.Reloader? reloader
---@return string? message
function sinew.watch(path, options) end

---@param options? sinew.LocomotionOptions
---@return sinew.Locomotion
function sinew.locomotion(options) end

---Moves and turns `place` by what `root_motion` returns.
---@param place sinew.Transform
---@param x number
---@param y number
---@param z number
---@param turn? number
---@return sinew.Transform place
function sinew.apply_motion(place, x, y, z, turn) end

---@class sinew.Reloader
---@field animator sinew.Animator The newest good version
local Reloader = {}

---@return boolean? loaded Nil, once, for a change that does not load
---@return string? message
function Reloader:poll() end

---Moves a script's instance of an older version to the newest.
---@param instance sinew.Instance
---@return boolean moved
function Reloader:catch_up(instance) end

function Reloader:close() end

---@class sinew.Animator
---@field fingerprint integer Saved states suit animators that have the same
local Animator = {}

---@param options? sinew.InstanceOptions
---@return sinew.Instance
function Animator:instance(options) end

---@param topic sinew.Topic
---@param machine? string For "states"
---@return string[]
function Animator:names(topic, machine) end

---@param name string
---@return sinew.ControllerInfo
function Animator:controller(name) end

---@param name string
---@return sinew.ClipInfo
function Animator:clip(name) end

---Its instances go on.
function Animator:close() end

---@class sinew.Instance
---@field controllers table<string, any> Takes a number, a boolean or a vector, and gives a number
---@field states table<string, string> By machine. Assigning cuts to a state at the next update
---@field animator? sinew.Animator Nil if it is the game's, and was not lent
---@field dropped_events integer Those of the last update beyond `max_events`
local Instance = {}

---@param dt number
function Instance:update(dt) end

---A value, a vector, degrees about X, Y and Z, or a quaternion.
---@param controller string
---@param x number|boolean|sinew.Vector
---@param y? number
---@param z? number
---@param w? number
function Instance:set(controller, x, y, z, w) end

---Travel by a signed amount, across any number of wraps.
---@param controller string
---@param delta number
function Instance:advance(controller, delta) end

---Ends smoothing, and puts springs and feet at rest: for spawning and teleporting.
function Instance:settle() end

---@param place sinew.Transform
function Instance:set_transform(place) end

---For `feet` without a locomotion: call it each frame, after `set_transform`.
---@param ground? sinew.Ground
function Instance:set_ground(ground) end

---@param level? integer From 0 up; nil is full detail
function Instance:set_detail(level) end

---Those of the last update, in new tables.
---@return sinew.Event[]
function Instance:events() end

---`for i, name, weight, clip, moment in hero:each_event()` makes no garbage.
---@return fun(): integer, string, number, string, number
function Instance:each_event() end

---@return number x, number y, number z, number turn
function Instance:root_motion() end

---@param machine string
---@param state string
---@param fade? number
function Instance:set_state(machine, state, fade) end

---@param machine string
---@return number seconds
function Instance:state_time(machine) end

---@param slot string
---@param clip string
---@param options? sinew.PlayOptions
function Instance:play(slot, clip, options) end

---@param slot string
---@param fade? number
function Instance:stop(slot, fade) end

---@param slot string
---@return string? clip
function Instance:playing(slot) end

---In model space.
---@param name string
---@return number x, number y, number z, number qx, number qy, number qz, number qw, number sx, number sy, number sz
function Instance:socket(name) end

---In model space.
---@param name string
---@return number x, number y, number z, number qx, number qy, number qz, number qw, number sx, number sy, number sz
function Instance:bone(name) end

---Relative to its parent.
---@param name string
---@return number x, number y, number z, number qx, number qy, number qz, number qw, number sx, number sy, number sz
function Instance:local_bone(name) end

---16 numbers, by columns: 9 to 11 are where it looks, and 13 to 15 where it is.
---@param name string
---@param into? number[]
---@return number[]
function Instance:socket_matrix(name, into) end

---@param name string
---@param into? number[]
---@return number[]
function Instance:bone_matrix(name, into) end

---16 numbers for each joint, by columns.
---@param skin? integer From 1
---@param into? number[]
---@return number[]
function Instance:palette(skin, into) end

---@param name string
---@return number weight
function Instance:morph(name) end

---Stores the last update's pose.
---@param snapshot string|integer
function Instance:capture(snapshot) end

---@param snapshot string|integer
---@param clip string
---@param seconds? number
function Instance:store_frame(snapshot, clip, seconds) end

---@param snapshot string|integer
---@param other sinew.Instance
function Instance:store_pose(snapshot, other) end

---@param mask string
---@param bone string
---@param weight number
function Instance:set_mask_bone(mask, bone, weight) end

---That bone and all below it.
---@param mask string
---@param bone string
---@param weight number
function Instance:set_mask_branch(mask, bone, weight) end

---@param mask string
function Instance:reset_mask(mask) end

---@param mask string
---@param bone string
---@return number
function Instance:mask_weight(mask, bone) end

---@param animator sinew.Animator
---@param options? sinew.SwitchOptions
function Instance:switch(animator, options) end

---Each frame: update `below`, call this, and update this instance.
---@param below? sinew.Instance
---@param weight? number
function Instance:layer_over(below, weight) end

---@return string
function Instance:save() end

---@param saved string
---@return true? done
---@return string? message
function Instance:restore(saved) end

---@param phase? number
function Instance:reset(phase) end

function Instance:close() end

---@class sinew.Locomotion
---@field heading number
---@field speed number
---@field signed_speed number
---@field direction number From the body
---@field look_x number From the body
---@field look_y number
---@field turning number Degrees a second
---@field stance number
---@field tilt_offset number
---@field tilt_x number
---@field tilt_y number
---@field is_moving boolean It wishes to
---@field is_turning_in_place boolean
---@field is_on_ground boolean
local Locomotion = {}

---Replaces all options.
---@param options? sinew.LocomotionOptions
function Locomotion:configure(options) end

---It holds until the next. Nil asks to stop, look ahead and stand upright.
---@param wish? sinew.Wish
function Locomotion:wish(wish) end

---@param dt number
function Locomotion:update(dt) end

---Gives instances their place, ground and feeds. Call it before their updates.
---@param ... sinew.Instance
function Locomotion:apply(...) end

---@param x number|sinew.Vector
---@param y? number
---@param z? number
function Locomotion:place(x, y, z) end

---@param x number|sinew.Vector
---@param y? number
---@param z? number
function Locomotion:set_velocity(x, y, z) end

---@param degrees number
function Locomotion:set_heading(degrees) end

---By what `root_motion` returns.
---@param x number
---@param y number
---@param z number
---@param turn? number
function Locomotion:move(x, y, z, turn) end

---Adds to what the body still has to turn.
---@param degrees number
function Locomotion:turn(degrees) end

function Locomotion:face_look() end

---Halts at once.
function Locomotion:stop() end

function Locomotion:cancel_turn_in_place() end

---Brings all that is smoothed to its goal.
function Locomotion:settle() end

---@return number x, number y, number z
function Locomotion:position() end

---@return number x, number y, number z
function Locomotion:velocity() end

---The place to draw the model at.
---@param into? sinew.Transform
---@return sinew.Transform
function Locomotion:transform(into) end

---@return string
function Locomotion:save() end

---@param saved string
---@return true? done
---@return string? message
function Locomotion:restore(saved) end

function Locomotion:close() end

return sinew
