// mlir-opt quotes the operator at fault in a note.
error: 'tosa.add' op operands don't have broadcast-compatible shapes
//> note[skipped-lines]: skipped 1 line of other text around the MLIR
note: see current operation: %5 = "tosa.add"(%3, %4) : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<2x3xf32>
//> %5: [2, 3]
//> error[add.broadcast]: `%3` and `%4` do not broadcast: 3 against 4 on axis 1
