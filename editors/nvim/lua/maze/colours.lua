--- The colours that no standard highlight group has. They are those of VS Code and of the page.
local M = {}

local BY_BACKGROUND = {
  dark = {
    mazeGreen = { fg = '#6fdd8b', ctermfg = 10 },
    mazePurple = { fg = '#c9a7ff', ctermfg = 13 },
    mazePurpleTint = { fg = '#ffffff', bg = '#4f3c80', ctermfg = 15, ctermbg = 5 },
    mazeYellowTint = { fg = '#ffffff', bg = '#66551f', ctermfg = 0, ctermbg = 3 },
  },
  light = {
    mazeGreen = { fg = '#116329', ctermfg = 2 },
    mazePurple = { fg = '#6639ba', ctermfg = 5 },
    mazePurpleTint = { fg = '#14161b', bg = '#c5b3ee', ctermfg = 15, ctermbg = 5 },
    mazeYellowTint = { fg = '#14161b', bg = '#e6d08c', ctermfg = 0, ctermbg = 11 },
  },
}

local function define()
  for name, colour in pairs(BY_BACKGROUND[vim.o.background]) do
    vim.api.nvim_set_hl(0, name, colour)
  end
end

--- syntax/maze.vim links the user's groups to these, which follow the colour scheme's background.
function M.setup()
  local group = vim.api.nvim_create_augroup('maze.colours', {})
  vim.api.nvim_create_autocmd('ColorScheme', { group = group, callback = define })
  vim.api.nvim_create_autocmd(
    'OptionSet',
    { group = group, pattern = 'background', callback = define }
  )
  define()
end

return M
