--- Line ends and encodings, which Neovim keeps in options and leaves out of its edits to a server.
local client = require('maze.client')
local diagnostics = require('maze.diagnostics')

local M = {}

local namespace = vim.api.nvim_create_namespace('maze.line_ends')
local group = vim.api.nvim_create_augroup('maze.line_ends', {})

--- Sends the whole text to the server again.
---@param buf integer
local function resend(buf)
  local server = client.of(buf)
  if server then
    vim.lsp.buf_detach_client(buf, server.id)
    vim.lsp.buf_attach_client(buf, server.id)
  end
end

--- Neovim's edits assume a final newline, and `:write` adds one. So the server is told of it, and
--- the warning for a file that has none is given here.
---@param buf integer
function M.assume_final_newline(buf)
  if vim.bo[buf].endofline then
    return
  end
  vim.bo[buf].endofline = true
  local last = vim.api.nvim_buf_line_count(buf) - 1
  local warning = {
    lnum = last,
    col = #vim.api.nvim_buf_get_lines(buf, last, -1, false)[1],
    severity = vim.diagnostic.severity.WARN,
    source = client.name,
    code = 'final-newline',
    message = 'The last line has no line end. :write adds it.',
  }
  diagnostics.configure(namespace)
  vim.diagnostic.set(namespace, buf, { warning })
end

--- The client command `maze.useLfAndUtf8`. It changes only what is wrong.
---@param buf integer
function M.use_lf_and_utf8(buf)
  local options = vim.bo[buf]
  -- Any other encoding may be a wrong guess, and converting from it would garble the notes.
  if options.fileencoding:find('^utf%-16') or options.fileencoding:find('^ucs') then
    options.fileencoding = 'utf-8'
  end
  if options.bomb then
    options.bomb = false
  end
  -- In a file of mixed line ends, Neovim keeps each CR as text.
  local lines = vim.api.nvim_buf_get_lines(buf, 0, -1, false)
  local text, count = (table.concat(lines, '\n') .. '\n'):gsub('\r\n?', '\n')
  if count > 0 then
    vim.api.nvim_buf_set_lines(buf, 0, -1, false, vim.split(text:sub(1, -2), '\n'))
  end
  if options.fileformat ~= 'unix' then
    options.fileformat = 'unix'
    resend(buf)
  end
end

vim.api.nvim_create_autocmd({ 'BufWritePost', 'BufReadPre' }, {
  group = group,
  callback = function(event)
    vim.diagnostic.reset(namespace, event.buf)
  end,
})

vim.api.nvim_create_autocmd('OptionSet', {
  group = group,
  pattern = 'fileformat',
  nested = true,
  callback = function()
    resend(vim.api.nvim_get_current_buf())
  end,
})

return M
