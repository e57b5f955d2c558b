-- An edit from the server must never land on a text that has changed since it was made.
local open = require('neovim.open')
local t = require('harness')

local ADDED = '1 2 1\nSD\n'
local ADD = ([[
  vim.lsp.get_clients({ bufnr = 0 })[1]:exec_cmd({
    title = 'Add',
    command = 'maze-lsp.addCases',
    arguments = { vim.uri_from_bufnr(0), %q },
  })
]]):format(ADDED)
local TYPE_A_CASE = "vim.api.nvim_buf_set_lines(0, 0, 0, false, { '1 3 2', 'S.D' })"
local TYPED = '1 3 2\nS.D\n'

local function with_added(text)
  return (text:gsub('0 0 0\n', ADDED .. '0 0 0\n'))
end

t.test('adds cases in the right place when lines are typed as the edit arrives', function()
  local nvim = open()
  nvim:sees('#2 YES')
  nvim.lua(([[
    local handlers = vim.lsp.get_clients()[1].handlers
    local apply = handlers['workspace/applyEdit']
    handlers['workspace/applyEdit'] = function(...)
      handlers['workspace/applyEdit'] = apply
      %s
      return apply(...)
    end
    %s
  ]]):format(TYPE_A_CASE, ADD))
  nvim:sees('Added 1 case')
  nvim.saves(TYPED .. with_added(t.sample))
end)

t.test('leaves the cursor in the line being typed when cases arrive', function()
  for _, ending in ipairs({ '0 0 0\n', '' }) do
    local nvim = open({ ['a.maze'] = '1 3 2\nS.\n' .. ending })
    nvim:sees('#1 INVALID')
    nvim:press('2GA')
    nvim:sees('INSERT')
    nvim.lua(ADD)
    nvim:sees('#2 YES')
    nvim:press('D<Esc>')
    nvim.saves(TYPED .. ADDED .. '0 0 0\n')
  end
end)

t.test('skips an action that was offered for an earlier text, in a fresh buffer too', function()
  local broken = '2 2 2\nS.\n#D\n0 0 0\n'
  local nvim = open({ ['a.maze'] = broken })
  nvim:sees('■')
  nvim.lua(([[
    vim.ui.select = function(actions, _, on_choice)
      %s
      on_choice(actions[1])
    end
  ]]):format(TYPE_A_CASE))
  nvim:press('3Ggra')
  nvim:sees('newer than edits')
  nvim:press('<CR>')
  nvim.saves(TYPED .. broken)
end)

t.test('skips formatting that was made for an earlier text', function()
  local untidy = t.sample:lower()
  local nvim = open({ ['a.maze'] = untidy })
  nvim:sees('#2 YES')
  nvim.lua('vim.lsp.buf.format({ async = true })\n' .. TYPE_A_CASE)
  nvim:sees('Format it again')
  nvim.saves(TYPED .. untidy)
end)

t.test('writes the answers of added cases on :wq', function()
  local nvim = open({ ['a.ans'] = 'NO\nYES\n' })
  nvim:sees('#2 YES')
  -- It quits at the first moment that the buffer has the case.
  nvim.lua([[
    vim.api.nvim_buf_attach(0, false, { on_lines = function() vim.api.nvim_input(':wq<CR>') end })
  ]] .. ADD)
  nvim:has_file('a.maze', with_added(t.sample))
  nvim:has_file('a.ans', 'NO\nYES\nYES\n')
end)

t.test('keeps the answers in step with what is saved, through an undo', function()
  local nvim = open({ ['a.ans'] = 'NO\nYES\n' })
  nvim:sees('#2 YES')
  nvim.lua(ADD)
  nvim:sees('#3 YES', 'Added 1 case')
  t.equal(t.read(nvim.folder .. '/a.ans'), 'NO\nYES\n')
  nvim:press(':write<CR>')
  nvim:has_file('a.ans', 'NO\nYES\nYES\n')
  nvim:press('u:wq<CR>')
  nvim:has_file('a.maze', t.sample)
  nvim:has_file('a.ans', 'NO\nYES\n')
end)
