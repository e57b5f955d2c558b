-- The plugin in real Neovim, of the same version as the one that runs this file.
package.path = 'tests/editors/terminal/?.lua;' .. package.path
local t = require('harness')

require('neovim.cells')
require('neovim.display')
require('neovim.editing')
require('neovim.edits')
require('neovim.inputs')
require('neovim.page')
require('neovim.setup')
require('neovim.solution')

t.run()
