if vim.b.did_ftplugin or vim.fn.has('nvim-0.11') == 0 then
  return
end
vim.b.did_ftplugin = true

vim.bo.commentstring = '// %s'
-- A wrapped row no longer looks like part of a grid.
vim.wo[0][0].wrap = false
-- Hints are faint in most colour schemes, and here they carry the pictures.
vim.opt_local.winhighlight:append({ LspInlayHint = 'mazeHint' })
-- A grid is the only match, and without a menu its first cell would be inserted unexplained.
vim.cmd.setlocal('completeopt+=menuone', 'completeopt+=noinsert')
vim.b.undo_ftplugin = 'setlocal commentstring< wrap< winhighlight< completeopt<'

require('maze.server').attach(vim.api.nvim_get_current_buf())
