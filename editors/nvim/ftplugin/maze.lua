if vim.b.did_ftplugin or vim.fn.has('nvim-0.11') == 0 then
  return
end
vim.b.did_ftplugin = true

vim.bo.commentstring = '// %s'
-- A wrapped row no longer looks like part of a grid.
vim.wo[0][0].wrap = false
-- A grid is the only completion. Without a menu, Neovim would insert it without saying what it is.
vim.cmd.setlocal('completeopt+=menuone', 'completeopt+=noinsert')
vim.b.undo_ftplugin = 'setlocal commentstring< wrap< completeopt<'

require('maze.colours').setup()
require('maze.server').attach(vim.api.nvim_get_current_buf())
