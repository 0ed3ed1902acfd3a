// A size beyond 2^53 stays exact, and one beyond 2^63 is refused.
func.func @main(%x: tensor<9007199254740993xf32>) -> tensor<?xf32> {
  %twice = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %a = tosa.tile %x, %twice : (tensor<9007199254740993xf32>, !tosa.shape<1>) -> tensor<?xf32>
  //> %a: [18014398509481986]
  %many = tosa.const_shape {values = dense<[4096]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %b = tosa.tile %a, %many : (tensor<?xf32>, !tosa.shape<1>) -> tensor<?xf32>
  //> %b: [?]
  //> error[tile.overflow]: the result's extent on axis 0 does not fit in 63 bits
  return %b : tensor<?xf32>
}
