--- What the plugin can find out about a file without the server.
local M = {}

--- Whether a buffer stands for a file, which need not exist yet.
---@param buf integer
---@return boolean
function M.is_file(buf)
  return vim.api.nvim_buf_is_loaded(buf)
    and vim.bo[buf].buftype == ''
    and vim.startswith(vim.uri_from_bufnr(buf), 'file:')
    and vim.api.nvim_buf_get_name(buf) ~= ''
end

--- Each maze.toml at or above a file's folder, nearest first.
---@param path string
---@return string[]
function M.configs_above(path)
  local search = { path = vim.fs.dirname(path), upward = true, type = 'file', limit = math.huge }
  return vim.fs.find('maze.toml', search)
end

--- A file's text, or '' if it cannot be read.
---@param path string
---@return string
function M.read(path)
  local is_read, lines = pcall(vim.fn.readfile, path)
  if not is_read then
    return ''
  end
  return table.concat(lines, '\n')
end

return M
