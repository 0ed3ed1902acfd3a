// IREE lists dynamic extents in braces, which are no region.
func.func @main(%view: !hal.buffer_view, %n: index) -> tensor<?x?xf32> {
  %x = hal.tensor.import %view "input" : !hal.buffer_view -> tensor<?x4xf32>{%n}
  //> %x: [?, 4]
  %y = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<?x4xf32>) -> tensor<?x?xf32>
  //> %y: [1, 4]
  return %y : tensor<?x?xf32>
}
