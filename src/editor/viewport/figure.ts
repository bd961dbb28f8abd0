/** A model's meshes, posed in model space. */
import {
    Box3,
    BufferAttribute,
    BufferGeometry,
    DynamicDrawUsage,
    Group,
    Mesh as SceneMesh,
    type Raycaster,
    RepeatWrapping,
    SRGBColorSpace,
    Sphere,
    Texture,
    Vector3,
} from "three";
import { unpackBytes, unpackFloats } from "../link/packed";
import type { Mesh, Model, Packed } from "../link/protocol";
import { sayError } from "../shell/messages";
import { originAt } from "./matrices";
import { Skin } from "./skinning";
import { StudioMaterial } from "./studio-material";

const OUTLINE_POINTS = 1500;

async function loadTexture(image: Packed): Promise<Texture> {
    const options = { premultiplyAlpha: "none", colorSpaceConversion: "none" } as const;
    const texture = new Texture(await createImageBitmap(new Blob([unpackBytes(image)]), options));
    texture.colorSpace = SRGBColorSpace;
    texture.wrapS = texture.wrapT = RepeatWrapping;
    texture.needsUpdate = true;
    return texture;
}

class Piece extends SceneMesh<BufferGeometry, StudioMaterial[]> {
    readonly skin: Skin;
    private readonly tints: BufferAttribute;

    constructor(mesh: Mesh, model: Model) {
        super(
            new BufferGeometry(),
            mesh.surfaces.map(({ color }) => new StudioMaterial(color, mesh.colors !== undefined)),
        );
        this.skin = new Skin(mesh, model.skins);
        const { positions, normals, triangles } = this.skin;
        this.tints = new BufferAttribute(new Float32Array(positions.length / 3), 1);
        this.geometry
            .setIndex(new BufferAttribute(triangles, 1))
            .setAttribute("position", new BufferAttribute(positions, 3).setUsage(DynamicDrawUsage))
            .setAttribute("normal", new BufferAttribute(normals, 3).setUsage(DynamicDrawUsage))
            .setAttribute("tint", this.tints);
        if (mesh.uvs) this.geometry.setAttribute("uv", new BufferAttribute(unpackFloats(mesh.uvs), 2));
        if (mesh.colors)
            this.geometry.setAttribute("color", new BufferAttribute(unpackFloats(mesh.colors), 3));
        mesh.surfaces.forEach(({ first_triangle, triangle_count }, index) =>
            this.geometry.addGroup(3 * first_triangle, 3 * triangle_count, index),
        );
        // Bounds would go stale with each pose.
        this.geometry.boundingSphere = new Sphere(new Vector3(), Infinity);
        this.frustumCulled = false;
    }

    pose(pose: Float32Array, morphs: readonly number[]): void {
        this.skin.pose(pose, morphs);
        this.geometry.getAttribute("position").needsUpdate = true;
        this.geometry.getAttribute("normal").needsUpdate = true;
    }

    tint(byBone: readonly number[]): void {
        this.skin.spread(byBone, this.tints.array as Float32Array);
        this.tints.needsUpdate = true;
    }
}

export class Figure extends Group {
    readonly pieces: readonly Piece[];
    readonly materials: readonly StudioMaterial[];
    private readonly textures: readonly Promise<Texture | void>[];

    constructor(
        readonly model: Model,
        onImage: () => void,
    ) {
        super();
        this.matrixAutoUpdate = false;
        this.textures = model.images.map((image) =>
            loadTexture(image).catch((error) => sayError(error, "An image of the model is left out")),
        );
        this.pieces = model.meshes.map((mesh) => {
            const piece = new Piece(mesh, model);
            mesh.surfaces.forEach(({ image = -1 }, index) => {
                void this.textures[image]?.then((texture) => {
                    if (texture && mesh.uvs) piece.material[index]?.showImage(texture);
                    onImage();
                });
            });
            this.add(piece);
            return piece;
        });
        this.materials = this.pieces.flatMap(({ material }) => material);
    }

    pose(pose: Float32Array, morphs: readonly number[]): void {
        this.pieces.forEach((piece) => piece.pose(pose, morphs));
    }

    tint(byBone: readonly number[], isGrey: boolean): void {
        this.pieces.forEach((piece) => piece.tint(byBone));
        this.materials.forEach((material) => material.grey(isGrey));
    }

    /** In model space: enough of the meshes' vertices as last posed to give their shape, or else the bones. */
    outline(pose: Float32Array): Vector3[] {
        const points: Vector3[] = [];
        this.visitOutline(pose, (point) => points.push(point.clone()));
        return points;
    }

    bounds(pose: Float32Array): Box3 {
        const box = new Box3();
        this.visitOutline(pose, (point) => box.expandByPoint(point));
        return box;
    }

    private visitOutline(pose: Float32Array, visit: (point: Vector3) => void): void {
        const count = this.pieces.reduce((sum, { skin }) => sum + skin.positions.length / 3, 0);
        const stride = 3 * Math.ceil(count / OUTLINE_POINTS);
        const point = new Vector3();
        if (count === 0) this.model.bones.forEach((_, bone) => visit(originAt(pose, bone)));
        for (const { positions } of this.pieces.map(({ skin }) => skin))
            for (let at = 0; at < positions.length; at += stride) visit(point.fromArray(positions, at));
    }

    /** The bone that most moves the skin where a ray meets it. */
    boneAlong(ray: Raycaster): number | undefined {
        const [hit] = ray.intersectObjects<Piece>([...this.pieces]);
        if (!hit?.face || !hit.barycoord) return undefined;
        const shares = hit.barycoord.toArray();
        const nearest = [hit.face.a, hit.face.b, hit.face.c][shares.indexOf(Math.max(...shares))];
        return hit.object.skin.heaviestBone(nearest ?? hit.face.a);
    }

    dispose(): void {
        this.removeFromParent();
        this.pieces.forEach(({ geometry }) => geometry.dispose());
        this.materials.forEach((material) => material.dispose());
        this.textures.forEach((loading) => void loading.then((texture) => texture?.dispose()));
    }
}
