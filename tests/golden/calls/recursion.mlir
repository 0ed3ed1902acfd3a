// A recursive call has only its declared types.
func.func @main(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %y = call @main(%x) : (tensor<?x4xf32>) -> tensor<?x4xf32>
  //> %y: [?, 4]
  %z = tosa.abs %y : (tensor<?x4xf32>) -> tensor<?x?xf32>
  //> %z: [?, 4]
  return %y : tensor<?x4xf32>
}
