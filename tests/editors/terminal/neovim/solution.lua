local open = require('neovim.open')
local t = require('harness')

local SOLUTIONS = t.root .. '/tests/editors/solutions/'
local SLOW = ('[solution]\ncommand = ["%sslow.sh"]\n'):format(SOLUTIONS)

local function open_with_wrong_program(files)
  local nvim = open(files)
  t.shell({ 'cc', '-o', 'my solution', SOLUTIONS .. 'within.c' }, nvim.folder)
  nvim:sees('#2 YES')
  return nvim
end

t.test('asks for the solution, adds its counter-example, then marks it until edited', function()
  local nvim = open_with_wrong_program()
  nvim:press(':Maze run<CR>')
  nvim:sees('Command that runs your solution')
  nvim:press('"./my solution"<CR>')
  nvim:sees('%(A%)dd to this file')
  nvim:press('a')
  nvim:sees('#3 NO')
  assert(t.read(nvim.folder .. '/maze.toml'):find('command = ["./my solution"]', 1, true))

  nvim:press('<Esc>:Maze run<CR>')
  nvim:sees('#3 NO[^\n]*■ ', 'fails 1 of 3')
  assert(nvim.lua('return vim.diagnostic.get(0)[1].message'):find('YES'))
  nvim:press('<Esc>10GA1<Esc>')
  nvim:loses('■')
end)

t.test("runs a project's command only once trusted, with progress, until cancelled", function()
  local nvim = open({ ['maze.toml'] = SLOW })
  nvim:sees('#2 YES')
  nvim:press(':Maze run<CR>')
  nvim:sees('trusted.*gnore')
  nvim:press('i')
  nvim:sees('Not run')
  t.equal(t.read(nvim.folder .. '/runs'), nil)

  nvim:press('<Esc>:split maze.toml<CR>:trust<CR><Esc>:quit<CR>:Maze run<CR>')
  t.until_true('the solution to start', function()
    return t.read(nvim.folder .. '/runs') ~= nil
  end)
  nvim:sees(' · %d+%% · ')
  nvim:press(':Maze cancel<CR>')
  nvim:sees('Cancelled')

  vim.fn.writefile({ '# changed' }, nvim.folder .. '/maze.toml', 'a')
  nvim:press(':Maze run<CR>')
  nvim:sees('trusted.*gnore')
end)

t.test('says why a solution cannot be started', function()
  local nvim = open()
  nvim:sees('#2 YES')
  nvim:press(':Maze run<CR>')
  nvim:sees('Command that runs your solution')
  nvim:press('./absent<CR>')
  nvim:sees('[Cc]annot [^\n]*absent')
end)
