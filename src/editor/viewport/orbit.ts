/** The artist's camera. */
import { Box3, MathUtils, MOUSE, PerspectiveCamera, Spherical, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

/** Degrees to the character's left, and above it. */
export const VIEWS = { home: [28, 12], front: [0, 0], side: [90, 0], top: [0, 90] } as const;
export type ViewName = keyof typeof VIEWS;

const FIELD_OF_VIEW = 30;
const MARGIN = 1.2;

export class Orbit extends OrbitControls {
    readonly camera: PerspectiveCamera;

    constructor(element: HTMLElement) {
        const camera = new PerspectiveCamera(FIELD_OF_VIEW);
        camera.position.z = 1;
        super(camera, element);
        this.camera = camera;
        this.zoomToCursor = true;
        this.rotateSpeed = 0.6;
        this.mouseButtons.MIDDLE = MOUSE.ROTATE;
    }

    /** The heading that the camera looks along, in degrees: 0 is +Z, and 90 is +X. */
    get heading(): number {
        return MathUtils.radToDeg(this.getAzimuthalAngle()) + 180;
    }

    /** `facing` is the character's heading. */
    show(view: ViewName, facing: number): void {
        const [around, above] = VIEWS[view];
        this.stand(this.getDistance(), around + facing, above);
    }

    turnBy(around: number, above: number): void {
        const height = 90 - MathUtils.radToDeg(this.getPolarAngle());
        this.stand(this.getDistance(), this.heading - 180 + around, height + above);
    }

    /** In parts of the distance to the target. */
    slideBy(right: number, up: number): void {
        const move = new Vector3(right, up, 0).applyQuaternion(this.camera.quaternion);
        this.aimAt(move.multiplyScalar(this.getDistance()).add(this.target), this.getDistance());
    }

    zoomBy(factor: number): void {
        this.aimAt(this.target.clone(), this.getDistance() / factor);
    }

    /** Comes as near as it can with all the points in the picture. `size` is the character's. */
    fit(points: readonly Vector3[], size: number): void {
        const centre = new Box3().setFromPoints([...points]).getCenter(new Vector3());
        const toCamera = this.camera.quaternion.clone().invert();
        const slope = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2)) / MARGIN;
        const distance = points.reduce((least, point) => {
            const { x, y, z } = point.clone().sub(centre).applyQuaternion(toCamera);
            return Math.max(least, z + Math.max(Math.abs(y), Math.abs(x) / this.camera.aspect) / slope);
        }, size);
        this.minDistance = size / 50;
        this.maxDistance = distance * 20;
        this.aimAt(centre, distance);
    }

    private aimAt(target: Vector3, distance: number): void {
        this.camera.position.sub(this.target).setLength(distance).add(target);
        this.target.copy(target);
        this.update();
    }

    private stand(distance: number, around: number, above: number): void {
        const angles = new Spherical(distance, MathUtils.degToRad(90 - above), MathUtils.degToRad(around));
        this.camera.position.setFromSpherical(angles.makeSafe()).add(this.target);
        this.update();
    }
}
