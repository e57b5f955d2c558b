--- Buffers with unsaved changes, which the server does not see when it reads the disk.
local files = require('maze.files')

local M = {}

---@return integer[]
local function buffers()
  return vim.tbl_filter(function(buf)
    return vim.bo[buf].modified and files.is_file(buf)
  end, vim.api.nvim_list_bufs())
end

---@return string[]
function M.uris()
  return vim.tbl_map(vim.uri_from_bufnr, buffers())
end

--- The unsaved buffers of these files.
---@param uris string[]
---@return integer[]
function M.among(uris)
  local paths = vim.tbl_map(vim.fn.resolve, vim.tbl_map(vim.uri_to_fname, uris))
  return vim.tbl_filter(function(buf)
    return vim.list_contains(paths, vim.fn.resolve(vim.api.nvim_buf_get_name(buf)))
  end, buffers())
end

--- Saves these files. Returns the name of one that cannot be saved, if there is any.
---@param uris string[]
---@return string?
function M.save(uris)
  for _, buf in ipairs(M.among(uris)) do
    vim.api.nvim_buf_call(buf, function()
      vim.cmd('silent! update')
    end)
    if vim.bo[buf].modified then
      return vim.fs.basename(vim.api.nvim_buf_get_name(buf))
    end
  end
  return nil
end

return M
