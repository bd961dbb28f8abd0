/* What assimp does with FBX changes between its versions, so it is tried on a small file. */
#include <string.h>

#include <assimp/cimport.h>

#include "mocap/reading.h"

/* The skinned "mesh" has an offset of 1 along X. "keyed" has a post-rotation, and a first key of 0. */
static const char probe[] =
    "FBXHeaderExtension: { FBXVersion: 7400\n}\n"
    "Objects: {\n"
    "Model: 3, \"Model::mesh\", \"Mesh\" { Properties70: {\n"
    "P: \"GeometricTranslation\", \"Vector3D\", \"Vector\", \"\", 1, 0, 0\n}\n}\n"
    "Model: 4, \"Model::keyed\", \"LimbNode\" { Properties70: {\n"
    "P: \"PostRotation\", \"Vector3D\", \"Vector\", \"\", 0, 0, 90\n}\n}\n"
    "Geometry: 5, \"Geometry::\", \"Mesh\" { Vertices: *9 { a: 0,0,0,1,0,0,0,1,0\n}\n"
    "PolygonVertexIndex: *3 { a: 0,1,-3\n}\n}\n"
    "Deformer: 6, \"Deformer::\", \"Skin\" {\n}\n"
    "Deformer: 7, \"SubDeformer::\", \"Cluster\" { Indexes: *1 { a: 0\n}\nWeights: *1 { a: 1\n}\n"
    "Transform: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1\n}\n"
    "TransformLink: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1\n}\n}\n"
    "AnimationStack: 8, \"AnimStack::\", \"\" {\n}\n"
    "AnimationLayer: 9, \"AnimLayer::\", \"\" {\n}\n"
    "AnimationCurveNode: 10, \"AnimCurveNode::R\", \"\" {\n}\n"
    "AnimationCurve: 11, \"AnimCurve::\", \"\" { KeyTime: *2 { a: 0,46186158000\n}\n"
    "KeyValueFloat: *2 { a: 0,10\n}\n}\n}\n"
    "Connections: {\n"
    "C: \"OO\", 3, 0\nC: \"OO\", 4, 0\nC: \"OO\", 5, 3\nC: \"OO\", 6, 5\n"
    "C: \"OO\", 7, 6\nC: \"OO\", 4, 7\nC: \"OO\", 9, 8\nC: \"OO\", 10, 9\n"
    "C: \"OP\", 10, 4, \"Lcl Rotation\"\nC: \"OP\", 11, 10, \"d|Z\"\n}\n";

sn_quirks sn_find_quirks(void) {
    sn_quirks quirks = {0};
    const struct aiScene *found = aiImportFileFromMemory(probe, sizeof probe - 1, 0, "fbx");
    if (found && found->mNumMeshes > 0 && found->mMeshes[0]->mNumBones > 0) {
        quirks.binds_have_mesh_offset = found->mMeshes[0]->mBones[0]->mOffsetMatrix.a4 > 0.5F;
    }
    if (found && found->mNumAnimations > 0 && found->mAnimations[0]->mNumChannels > 0) {
        const struct aiNodeAnim *keys = found->mAnimations[0]->mChannels[0];
        const struct aiQuaternion *first = &keys->mRotationKeys[0].mValue;
        quirks.keys_reverse_post_rotation =
            strcmp(keys->mNodeName.data, "keyed") == 0 && first->z * first->w > 0.25F;
    }
    aiReleaseImport(found);
    return quirks;
}
