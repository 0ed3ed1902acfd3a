// Four poolings need sizes of 16k.
func.func @main(%x: tensor<?x?x?x3xf32> {shapewright.shape = "N, H, W, 3"}) -> tensor<?x?x?x?xf32> {
  %down1 = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<?x?x?x3xf32>) -> tensor<?x?x?x?xf32>
  //> %down1: [N, H/2, W/2, 3]
  %down2 = tosa.max_pool2d %down1 {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  //> %down2: [N, H/4, W/4, 3]
  %down3 = tosa.max_pool2d %down2 {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  //> %down3: [N, H/8, W/8, 3]
  %down4 = tosa.max_pool2d %down3 {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  //> %down4: [N, H/16, W/16, 3]
  %scale = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %up4 = tosa.resize %down4, %scale, %offset, %border {mode = NEAREST_NEIGHBOR} : (tensor<?x?x?x?xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x?x?x?xf32>
  //> %up4: [N, H/8, W/8, 3]
  %join4 = tosa.concat %up4, %down3 {axis = 3 : i32} : (tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  //> %join4: [N, H/8, W/8, 6]
  %up3 = tosa.resize %join4, %scale, %offset, %border {mode = NEAREST_NEIGHBOR} : (tensor<?x?x?x?xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x?x?x?xf32>
  //> %up3: [N, H/4, W/4, 6]
  %join3 = tosa.concat %up3, %down2 {axis = 3 : i32} : (tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  //> %join3: [N, H/4, W/4, 9]
  %up2 = tosa.resize %join3, %scale, %offset, %border {mode = NEAREST_NEIGHBOR} : (tensor<?x?x?x?xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x?x?x?xf32>
  //> %up2: [N, H/2, W/2, 9]
  %join2 = tosa.concat %up2, %down1 {axis = 3 : i32} : (tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  //> %join2: [N, H/2, W/2, 12]
  %up1 = tosa.resize %join2, %scale, %offset, %border {mode = NEAREST_NEIGHBOR} : (tensor<?x?x?x?xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x?x?x?xf32>
  //> %up1: [N, H, W, 12]
  %join1 = tosa.concat %up1, %x {axis = 3 : i32} : (tensor<?x?x?x?xf32>, tensor<?x?x?x3xf32>) -> tensor<?x?x?x?xf32>
  //> %join1: [N, H, W, 15]
  return %join1 : tensor<?x?x?x?xf32>
}
//> requires: H = 16k (from %down1, %down2, %down3, %down4)
//> requires: H ≤ 16368 (from %up1)
//> requires: W = 16k (from %down1, %down2, %down3, %down4)
//> requires: W ≤ 16368 (from %up1)
