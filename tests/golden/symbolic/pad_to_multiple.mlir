// Rounding up is written without negative numbers.
func.func @main(%x: tensor<?xf32> {shapewright.shape = "S"}, %z: tensor<1xf32>) -> tensor<?xf32> {
  %s = tosa.dim %x {axis = 0 : i32} : (tensor<?xf32>) -> !tosa.shape<1>
  //> %s: shape [S]
  %c0 = tosa.const_shape {values = dense<0> : tensor<1xindex>} : () -> !tosa.shape<1>
  %c7 = tosa.const_shape {values = dense<7> : tensor<1xindex>} : () -> !tosa.shape<1>
  %m = tosa.mod_shape %s, %c7 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  //> %m: shape [S - 7 * (S/7)]
  %d = tosa.sub_shape %c7, %m : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  //> %d: shape [7 * (S/7) - S + 7]
  %e = tosa.mod_shape %d, %c7 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  //> %e: shape [7 * ((S + 6)/7) - S]
  %p = tosa.concat_shape %c0, %e : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  //> %p: shape [0, 7 * ((S + 6)/7) - S]
  %y = tosa.pad %x, %p, %z : (tensor<?xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<?xf32>
  //> %y: [7 * ((S + 6)/7)]
  return %y : tensor<?xf32>
}
