-- The plugin in real Neovim, of the same version as the one that runs this file.
package.path = 'tests/editors/terminal/?.lua;' .. package.path
local t = require('harness')

require('neovim.editing')
require('neovim.setup')
require('neovim.solution')

t.run()
