// The batch and the sequence length survive splitting and joining the heads.
func.func @main(%x: tensor<?x?x?xf32> {shapewright.shape = "B, S, 64"}) -> tensor<?x?x?xf32> {
//> %x: [B, S, 64]
  %zp = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %b = tosa.dim %x {axis = 0 : i32} : (tensor<?x?x?xf32>) -> !tosa.shape<1>
  //> %b: shape [B]
  %s = tosa.dim %x {axis = 1 : i32} : (tensor<?x?x?xf32>) -> !tosa.shape<1>
  //> %s: shape [S]
  %heads = tosa.const_shape {values = dense<[4, 16]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %rest = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %depth = tosa.const_shape {values = dense<[16]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %four = tosa.const_shape {values = dense<[4]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %split_shape = tosa.concat_shape %b, %s, %heads : (!tosa.shape<1>, !tosa.shape<1>, !tosa.shape<2>) -> !tosa.shape<4>
  //> %split_shape: shape [B, S, 4, 16]
  %split = tosa.reshape %x, %split_shape : (tensor<?x?x?xf32>, !tosa.shape<4>) -> tensor<?x?x?x?xf32>
  //> %split: [B, S, 4, 16]
  %by_head = tosa.transpose %split {perms = array<i32: 0, 2, 1, 3>} : (tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  //> %by_head: [B, 4, S, 16]
  %flat_shape = tosa.concat_shape %rest, %s, %depth : (!tosa.shape<1>, !tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<3>
  //> %flat_shape: shape [-1, S, 16]
  %q = tosa.reshape %by_head, %flat_shape : (tensor<?x?x?x?xf32>, !tosa.shape<3>) -> tensor<?x?x?xf32>
  //> %q: [4 * B, S, 16]
  %k = tosa.transpose %q {perms = array<i32: 0, 2, 1>} : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  //> %k: [4 * B, 16, S]
  %scores = tosa.matmul %q, %k, %zp, %zp : (tensor<?x?x?xf32>, tensor<?x?x?xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?xf32>
  //> %scores: [4 * B, S, S]
  %mixed = tosa.matmul %scores, %q, %zp, %zp : (tensor<?x?x?xf32>, tensor<?x?x?xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?xf32>
  //> %mixed: [4 * B, S, 16]
  %back_shape = tosa.concat_shape %rest, %four, %s, %depth : (!tosa.shape<1>, !tosa.shape<1>, !tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<4>
  //> %back_shape: shape [-1, 4, S, 16]
  %unflat = tosa.reshape %mixed, %back_shape : (tensor<?x?x?xf32>, !tosa.shape<4>) -> tensor<?x?x?x?xf32>
  //> %unflat: [B, 4, S, 16]
  %by_token = tosa.transpose %unflat {perms = array<i32: 0, 2, 1, 3>} : (tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  //> %by_token: [B, S, 4, 16]
  %out_shape = tosa.concat_shape %b, %s, %rest : (!tosa.shape<1>, !tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<3>
  //> %out_shape: shape [B, S, -1]
  %out = tosa.reshape %by_token, %out_shape : (tensor<?x?x?x?xf32>, !tosa.shape<3>) -> tensor<?x?x?xf32>
  //> %out: [B, S, 64]
  return %out : tensor<?x?x?xf32>
}
