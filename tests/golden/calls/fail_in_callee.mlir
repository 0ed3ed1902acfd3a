// The callee is fine alone, and wrong for this call.
func.func @rows(%v: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %s = tosa.const_shape {values = dense<[-1, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.reshape %v, %s : (tensor<?x?xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  //> %r: [v_0 * v_1/4, 4]
  //> error[reshape.count]: `%v` has 6 elements (2×3), which the target [-1, 4] cannot hold: that is no multiple of 4
  return %r : tensor<?x?xf32>
}
//> requires: v_0·v_1 = 4k (from %r)
func.func @main(%a: tensor<2x3xf32>) -> tensor<?x?xf32> {
  %p = tosa.abs %a : (tensor<2x3xf32>) -> tensor<?x?xf32>
  //> %p: [2, 3]
  %r = call @rows(%p) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  //> %r: [?, 4]
  return %r : tensor<?x?xf32>
}
