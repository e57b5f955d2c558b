local open = require('neovim.open')
local t = require('harness')

local CONFIG = '[tests]\nfiles = ["**/*.in"]\n'
local SERVERS = 'return #vim.lsp.get_clients({ _uninitialized = true })'

t.test('gives a file of tests.files all that a .maze file gets', function()
  local nvim = open({
    ['maze.toml'] = CONFIG,
    ['data/small/maze.toml'] = '',
    ['data/small/1.in'] = t.sample,
    ['data/small/1.out'] = 'NO\nNO\n',
  }, '', 'data/small/1.in')
  nvim:sees('Rejects', '3 4 5 +#2 YES[^\n]*\n[^\n]*■', '└[─]+D')
  nvim:press(':Maze answers<CR>')
  nvim:has_file('data/small/1.out', 'NO\nYES\n')
  nvim:press(':edit data/small/2.in<CR>')
  t.until_true('a new file to be known', function()
    return nvim.lua('return vim.bo.filetype') == 'maze'
  end)
end)

t.test('leaves Makefile.in and what tests.files does not match alone', function()
  local files = { ['maze.toml'] = CONFIG, ['Makefile.in'] = 'all:\n', ['notes.txt'] = t.sample }
  local nvim = open(files, '', 'Makefile.in')
  nvim:sees('all:')
  t.equal(nvim.lua(SERVERS), 0)
  -- The server answers in order, so it has judged the others once 1.in has verdicts.
  t.write(nvim.folder .. '/1.in', t.sample)
  nvim:press(':edit notes.txt<CR>:edit 1.in<CR>')
  nvim:sees('#2 YES')
  local filetypes = 'return vim.tbl_map(function(buf) return vim.bo[buf].filetype end, { 1, 2 })'
  t.equal(nvim.lua(filetypes), { 'make', 'text' })
end)

t.test("attaches to 1.in without a maze.toml, and not to another problem's", function()
  local files = { ['a/1.in'] = t.sample, ['a/1.out'] = 'NO\nNO\n', ['sum/1.in'] = '1 2 3\n' }
  local nvim = open(files, '', 'sum/1.in')
  nvim:sees('1 2 3')
  nvim:press(':hide edit a/1.in<CR>')
  nvim:sees('#2 YES')
  t.until_true('the wrong answer to be marked', function()
    return nvim.lua('return #vim.diagnostic.get(0)') == 1
  end)
  t.equal(nvim.lua('return { vim.bo[1].filetype, vim.diagnostic.get(1) }'), { '', {} })
end)

t.test('starts no server for a .txt file until maze.toml names it, and lets it go again', function()
  local nvim = open({ ['1.txt'] = t.sample }, '', '1.txt')
  nvim:sees('3 4 5')
  t.equal(nvim.lua(SERVERS), 0)
  nvim:press(':3split maze.toml<CR>i[tests]<CR>files = ["*.txt"]<Esc>:write<CR>')
  nvim:sees('#2 YES')
  nvim:press(':s/txt/in/<CR>:write<CR>')
  nvim:loses('#2 YES')
end)

t.test('saves maze.toml before the server raises its limits', function()
  local nvim = open({ ['maze.toml'] = '', ['a.maze'] = '2 2 60\nS.\n.D\n0 0 0\n' })
  nvim:sees('#1 NO')
  nvim:press(':3split maze.toml<CR>i# Mine<Esc><C-w>p$gra')
  nvim.choose('maze%.toml')
  t.until_true('maze.toml to hold both changes', function()
    local text = t.read(nvim.folder .. '/maze.toml')
    return text:find('# Mine') ~= nil and text:find('60') ~= nil
  end)
end)
