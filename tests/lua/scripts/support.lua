-- What the scripts share.
local support = {}

-- JSON with ' for ", over the mannequin of `other`.
function support.animator(other, text, options)
    options = options or {}
    options.model_of = other
    return assert(sinew.load_string(text:gsub("'", '"'), "animators/test.json", options))
end

function support.tiny(more)
    return ('{"model": %q, "controllers": {"a": {}}%s}'):format(tiny_model, more or "")
end

function support.near(actual, expected, tolerance)
    if not (math.abs(actual - expected) <= (tolerance or 1e-5)) then
        error(("%s is not %s"):format(actual, expected), 2)
    end
end

function support.raises(expected, action, ...)
    local passed, message = pcall(action, ...)
    if passed or not message:find(expected, 1, true) then
        error(("expected the error [%s], got [%s]"):format(expected, passed and "none" or message), 2)
    end
end

-- One of each thing that a script can set.
support.workshop = [[{'model': 'mannequin.glb',
    'controllers': {'at': {'vector': [0, 0, 0]}, 'facing': {'rotation': [0, 0, 0]}, 'stored': {},
                    'angle': {'range': [0, 360], 'wrap': true}, 'fixed': {'frozen': true}},
    'sockets': {'top': {'bone': 'root', 'position': [0, 0, 2]}},
    'masks': {'waving': ['arm.R/']}, 'runtime_masks': ['waving'],
    'rules': [{'type': 'set_state', 'bones': ['root'], 'position': 'at', 'rotation': 'facing'},
              {'type': 'animation', 'clip': 'Press', 'time': 0.5, 'bones': 'waving'},
              {'type': 'snapshot', 'id': 3, 'weight': 'stored'}]}]]

return support
