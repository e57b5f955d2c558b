if exists('b:current_syntax')
  finish
endif

syntax case ignore

" Cells are picked out only in a run that is not part of a word, so notes stay plain.
syntax match mazeRow /\a\@1<![SDX.]\+\a\@!/ contains=mazeWall,mazeStart,mazeDoor,mazeFloor
syntax match mazeWall /X\+/ contained
syntax match mazeStart /S/ contained
syntax match mazeDoor /D/ contained
syntax match mazeFloor /\.\+/ contained
syntax match mazeHeader /\<\d\+\>/
syntax match mazeTerminator /^\s*0\s\+0\s\+0\>/
syntax match mazeComment +//.*+
syntax region mazeComment start=+/\*+ end=+\*/+

highlight default link mazeWall Statement
highlight default link mazeStart Identifier
highlight default link mazeDoor Identifier
highlight default link mazeFloor Comment
highlight default link mazeHeader Constant
highlight default link mazeTerminator Comment
highlight default link mazeComment Comment
highlight default link mazePath mazeYes
highlight default link mazeOtherPath mazeNo
highlight default link mazeShaded mazePurpleTint
highlight default link mazeDead mazeYellowTint
highlight default link mazeHint Comment
highlight default link mazeYes mazeGreen
highlight default link mazeNo mazePurple
highlight default link mazeInvalid DiagnosticError
highlight default link mazeUnknown Comment

let b:current_syntax = 'maze'
