/** The host's matrices, which have three rows of four. */
import { Matrix4, Vector3 } from "three";

export const MATRIX_SIZE = 12;

/** The one at `index` of a list of them. */
export function matrixAt(rows: ArrayLike<number>, index = 0): Matrix4 {
    const matrix = new Matrix4();
    for (let i = 0; i < MATRIX_SIZE; i++) matrix.elements[i] = rows[index * MATRIX_SIZE + i] ?? 0;
    return matrix.transpose();
}

export function originAt(rows: ArrayLike<number>, index = 0): Vector3 {
    const first = index * MATRIX_SIZE;
    return new Vector3(rows[first + 3], rows[first + 7], rows[first + 11]);
}

export function writeMatrix(matrix: Matrix4, rows: Float32Array, index: number): void {
    rows.set(matrix.clone().transpose().elements.slice(0, MATRIX_SIZE), index * MATRIX_SIZE);
}
