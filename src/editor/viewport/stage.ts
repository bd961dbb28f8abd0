/** Draws the viewport, whenever something in it has changed. */
import { computed, effect, untracked } from "@preact/signals";
import { Box3, PerspectiveCamera, Raycaster, Scene, Vector2, Vector3 } from "three";
import { held } from "../controls/overrides";
import { unpackFloats } from "../link/packed";
import type { Model } from "../link/protocol";
import { model, outline } from "../state/host";
import { tintedBones } from "../state/selection";
import { clamp } from "../widgets/numbers";
import { boneNear, type Joints } from "./bones";
import { Figure } from "./figure";
import { findGoals } from "./goals";
import { Ground } from "./ground";
import { matrixAt, originAt } from "./matrices";
import { facing, type Moment, moment } from "./moment";
import { Orbit, type ViewName } from "./orbit";
import { Overlay } from "./overlay";
import { Pacer } from "./pacer";
import { type Graphics, openGraphics } from "./renderer";
import { Shadow } from "./shadow";
import { Lens, lens, modelSize, selectedIndex, shown, viewedSocket } from "./view-state";

const SOCKET_FIELD_OF_VIEW = 60;
const SELECTED_TINT = 0.55;

const tints = computed(
    () =>
        tintedBones.value?.map((weight) => clamp(weight, 0, 1)) ??
        model.value?.bones.map((_, bone) => (bone === selectedIndex.value ? SELECTED_TINT : 0)),
);

/** A goal that is dragged is drawn at once. */
const heldVectors = computed(() => [...held.value.values()].flatMap(({ vector = [] }) => vector).join());

export class Stage {
    readonly graphics: Graphics;
    readonly orbit: Orbit;
    private readonly overlay: Overlay;
    private readonly scene = new Scene();
    private readonly ground = new Ground();
    private readonly shadow = new Shadow();
    private readonly socketCamera = new PerspectiveCamera(SOCKET_FIELD_OF_VIEW);
    private readonly size = new Vector2(1, 1);
    private readonly endings: (() => void)[];
    private figure?: Figure;
    private restBounds = new Box3();
    private posed?: Moment;
    private joints: Joints = [];
    private needsFraming = false;
    private readonly pacer: Pacer;

    constructor(area: HTMLElement, solid: HTMLCanvasElement, flat: HTMLCanvasElement) {
        this.graphics = openGraphics(solid);
        this.overlay = new Overlay(flat, this.graphics.isSoftware);
        this.pacer = new Pacer(this.graphics.isSoftware, (isFine) => this.draw(isFine));
        this.orbit = new Orbit(flat);
        this.orbit.addEventListener("change", this.pacer.soon);
        solid.addEventListener("webglcontextrestored", this.pacer.soon);
        this.scene.add(this.ground);
        const observer = new ResizeObserver(() => this.resize(area.clientWidth, area.clientHeight));
        observer.observe(area);
        this.endings = [
            () => observer.disconnect(),
            model.subscribe((loaded) => loaded && this.load(loaded)),
            moment.subscribe(() => this.takeMoment()),
            effect(() => {
                const [byBone = [], isGrey] = [tints.value, tintedBones.value !== undefined];
                this.figure?.tint(byBone, isGrey);
                this.pacer.soon();
            }),
            ...[shown, viewedSocket, selectedIndex].map((each) => each.subscribe(this.pacer.soon)),
            heldVectors.subscribe(this.pacer.soon),
        ];
    }

    /** Fits the character and its goals into the picture, after turning to a view if one is given. */
    frame(view?: ViewName): void {
        const now = moment.peek();
        if (!now || !this.figure) return;
        this.figure.pose(now.pose, now.morphs);
        const near = this.figure.bounds(now.pose).expandByScalar(modelSize.peek() / 2);
        const goals = shown.peek().goals ? untracked(findGoals).map(({ at }) => at) : [];
        const points = [...this.figure.outline(now.pose), ...goals.filter((at) => near.containsPoint(at))];
        points.forEach((point) => point.applyMatrix4(now.modelToScene));
        if (view) this.orbit.show(view, facing());
        this.orbit.fit(points, modelSize.peek());
    }

    /** `point` is in the canvas's pixels. */
    boneAt(point: Vector2): number | undefined {
        if (!this.figure) return undefined;
        const drawn = this.showsSkeleton ? boneNear(point, this.joints, this.figure.model.bones) : undefined;
        if (drawn !== undefined || !this.showsMesh) return drawn;
        const ray = new Raycaster();
        const { x, y } = point.clone().divide(this.size);
        ray.setFromCamera(new Vector2(2 * x - 1, 1 - 2 * y), this.camera);
        return this.figure.boneAlong(ray);
    }

    dispose(): void {
        this.endings.forEach((end) => end());
        this.pacer.cancel();
        this.orbit.dispose();
        this.figure?.dispose();
        this.graphics.renderer?.dispose();
    }

    private get camera(): PerspectiveCamera {
        return viewedSocket.peek() >= 0 ? this.socketCamera : this.orbit.camera;
    }

    private get showsMesh(): boolean {
        return shown.peek().mesh && this.graphics.renderer !== undefined && !!this.figure?.pieces.length;
    }

    /** It stands in for a mesh that cannot be drawn. */
    private get showsSkeleton(): boolean {
        return shown.peek().skeleton || (shown.peek().mesh && !this.showsMesh);
    }

    private load(loaded: Model): void {
        const rest = unpackFloats(loaded.rest);
        this.figure?.dispose();
        this.figure = new Figure(loaded, this.pacer.soon);
        this.figure.pose(rest, []);
        this.figure.tint(tints.peek() ?? [], tintedBones.peek() !== undefined);
        this.scene.add(this.figure.add(this.shadow));
        const bounds = this.figure.bounds(rest);
        // The same model comes again after a lost connection, and the camera then stays.
        this.needsFraming ||= !bounds.equals(this.restBounds);
        this.restBounds = bounds;
        this.posed = undefined;
        const size = Math.max(...bounds.getSize(new Vector3()));
        modelSize.value = size > 0 && Number.isFinite(size) ? size : 1;
    }

    private resize(width: number, height: number): void {
        if (width === 0 || height === 0) return;
        this.size.set(width, height);
        this.orbit.camera.aspect = this.socketCamera.aspect = width / height;
        this.graphics.renderer?.setSize(width, height);
        this.overlay.resize(this.size);
        this.pacer.now();
    }

    /** Skinning is done ahead where it can be, as the browser reads no message between a key and its paint. */
    private takeMoment(): void {
        if (!this.graphics.isSoftware && !this.pacer.isAboutToDraw) this.poseFigure();
        this.pacer.inTime();
    }

    private poseFigure(): void {
        const [now, figure] = [moment.peek(), this.figure];
        if (!now || !figure || !this.showsMesh || this.posed === now) return;
        this.posed = now;
        figure.pose(now.pose, now.morphs);
        const skins = figure.pieces.map(({ skin }) => skin);
        this.shadow.cast(skins, figure.bounds(now.pose).getCenter(new Vector3()), modelSize.peek());
    }

    private draw(isFine: boolean): void {
        const [now, figure] = [moment.peek(), this.figure];
        if (!now || !figure) return;
        if (this.needsFraming) this.frame("home");
        this.needsFraming = false;
        this.placeCamera(now);
        this.drawSolids(figure, now, isFine);
        const view = new Lens(this.camera, now.modelToScene, this.size.clone());
        this.drawOverlay(figure.model, now, view);
        lens.value = view;
    }

    private placeCamera({ sockets, modelToScene }: Moment): void {
        const { camera, orbit } = this;
        const socket = sockets[viewedSocket.peek()];
        const size = modelSize.peek();
        orbit.enabled = camera === orbit.camera;
        if (socket) {
            const matrix = matrixAt(socket).premultiply(modelToScene);
            camera.position.setFromMatrixPosition(matrix);
            camera.up.setFromMatrixColumn(matrix, 1);
            camera.lookAt(new Vector3().setFromMatrixColumn(matrix, 2).add(camera.position));
        }
        camera.near = orbit.enabled ? orbit.getDistance() / 50 : size / 200;
        camera.far = orbit.getDistance() + size * 50;
        camera.updateProjectionMatrix();
        camera.updateMatrixWorld();
    }

    private drawSolids(figure: Figure, now: Moment, isFine: boolean): void {
        const { renderer, isSoftware } = this.graphics;
        const size = modelSize.peek();
        // Software has no multisampling, and smooths a fine picture by drawing it larger.
        const density = !isFine ? 1 : isSoftware ? 2 : Math.min(devicePixelRatio, 2);
        if (renderer?.getPixelRatio() !== density) renderer?.setPixelRatio(density);
        figure.visible = this.showsMesh;
        this.poseFigure();
        figure.matrix.copy(now.modelToScene);
        figure.matrixWorldNeedsUpdate = true;
        figure.materials.forEach((material) => material.hideBacks(this.camera === this.socketCamera));
        this.ground.lay(size, now.travel, density);
        renderer?.render(this.scene, this.camera);
    }

    private drawOverlay({ bones }: Model, now: Moment, view: Lens): void {
        const { overlay, showsSkeleton } = this;
        const selected = selectedIndex.peek();
        const tinted = tintedBones.peek() && tints.peek();
        this.joints = bones.map((_, bone) => view.toScreen(originAt(now.pose, bone)));
        overlay.clear();
        overlay.bones(bones, this.joints, (bone) => {
            if (!showsSkeleton && bone !== selected) return undefined;
            return tinted ? (tinted[bone] ?? 0) : Number(bone === selected);
        });
        for (const goal of shown.peek().goals ? findGoals() : []) {
            overlay.tether(view, goal, this.joints[bones.findIndex(({ name }) => name === goal.from)]);
        }
        (shown.peek().sockets ? outline.peek()?.sockets : [])?.forEach(({ name }, index) => {
            const matrix = index === viewedSocket.peek() ? undefined : now.sockets[index];
            if (matrix) overlay.socket(view, name, matrix, modelSize.peek() / 22);
        });
        const [bone, joint] = [bones[selected], this.joints[selected]];
        if (bone && joint) overlay.label(bone.name, joint);
    }
}
