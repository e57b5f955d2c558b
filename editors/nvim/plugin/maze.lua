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
  require('maze.commands').run(call)
end, {
  nargs = '?',
  range = true,
  bar = true,
  desc = 'Run a maze-lsp command',
  complete = function(prefix)
    return require('maze.commands').complete(prefix)
  end,
})

vim.api.nvim_create_autocmd({ 'BufReadPost', 'BufNewFile', 'BufFilePost', 'BufWritePost' }, {
  group = vim.api.nvim_create_augroup('maze.inputs', {}),
  desc = 'Give the filetype maze to test files such as 1.in',
  callback = function(event)
    if event.event == 'BufWritePost' and vim.fs.basename(event.file) == 'maze.toml' then
      require('maze.inputs').detect_all()
    else
      require('maze.inputs').detect(event.buf)
    end
  end,
})
