local open = require('neovim.open')
local t = require('harness')

--- In place of a browser, this reads the page and says what it holds.
local BROWSER = [[
  vim.ui.open = function(path)
    local page = table.concat(vim.fn.readfile(path), '\n')
    local facts = { page:match('^<!doctype html>.*"opensAt":(%d+).*"seconds":(%d+).*</html>') }
    vim.fn.writefile({ table.concat(facts, ' ') }, 'opened')
    return {}
  end
]]

t.test('opens the page of the unsaved text, at the case under the cursor', function()
  local nvim = open({ ['a.maze'] = '2 2 2\nS.\nXD\n2 2 2\nS.\n.D\n0 0 0\n' }, BROWSER)
  nvim:sees('#2 YES')
  nvim:press('4G$r3:Maze page<CR>')
  nvim:has_file('opened', '2 3\n')
end)
