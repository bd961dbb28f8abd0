#include "fuzz/targets.h"

#include "fuzz/host.h"

const fuzz_target fuzz_targets[] = {
    {"animator", fuzz_animator, true},
    {"script", fuzz_script, false},
    {"gltf", fuzz_gltf, true},
    {"pack", fuzz_pack, false},
    {"saved", fuzz_saved, false},
    {"dragengine", fuzz_dragengine, true},
#ifdef SINEW_HAS_ASSIMP
    {"bvh", fuzz_bvh, true},
#endif
#ifdef SINEW_HAS_EDITOR
    {"live", fuzz_live, true},
#endif
    {0},
};

bool run_target(const fuzz_target *target, sn_bytes bytes) {
    fuzz_input input = split_input(bytes, target->has_parts);
    const bool is_taken = target->run(&input);
    free_input(&input);
    REQUIRE(capped_bytes_held() == 0);
    return is_taken;
}
