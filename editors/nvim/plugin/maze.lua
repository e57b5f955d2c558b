if vim.g.loaded_maze then
  return
end
vim.g.loaded_maze = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('maze-lsp needs Neovim 0.11 or later.', vim.log.levels.ERROR)
  return
end

vim.filetype.add({ extension = { maze = 'maze' } })

vim.api.nvim_create_user_command('Maze', function(call)
  require('maze.commands').run(call.args)
end, {
  nargs = 1,
  bar = true,
  desc = 'Run a maze-lsp command',
  complete = function(prefix)
    return require('maze.commands').complete(prefix)
  end,
})
