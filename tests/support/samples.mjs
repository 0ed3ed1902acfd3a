/** A 3×3 pool of stride 2, which needs an odd height and width. */
export const pool = `func.func @main(%x: tensor<?x?x?x3xf32> {shapewright.shape = "N, H, W, 3"}) -> tensor<?x?x?x?xf32> {
  %y = tosa.max_pool2d %x {kernel = array<i64: 3, 3>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 2, 2>}
      : (tensor<?x?x?x3xf32>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}
`;

/** The inferred shape of `%y` in `pool`. */
export const pooledShape = ["N", "(H + 1) // 2", "(W + 1) // 2", 3];

export const mismatch = `func.func @bad(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) {
  %sum = tosa.add %a, %b : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<?x?xf32>
  return
}
`;
