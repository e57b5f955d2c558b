--- Tells the verdicts apart by colour. Neovim draws every hint alike, so its marks are recoloured
--- just after it has placed them.
local M = {}

local HIGHLIGHTS = {
  YES = 'mazeYes',
  NO = 'mazeNo',
  INVALID = 'mazeInvalid',
  UNKNOWN = 'mazeUnknown',
}

local hint_namespace = vim.api.nvim_create_namespace('nvim.lsp.inlayhint')

--- Gives each chunk such as `#2 NO` its verdict's highlight. True if that changed any.
---@param chunks string[][] Pairs of a text and its highlight.
---@return boolean
local function recolour(chunks)
  local has_changed = false
  for _, chunk in ipairs(chunks) do
    local highlight = HIGHLIGHTS[chunk[1]:match('^ *#%d+ (%u+)')]
    if highlight and chunk[2] ~= highlight then
      chunk[2] = highlight
      has_changed = true
    end
  end
  return has_changed
end

---@param buf integer
---@param top integer
---@param bottom integer
local function recolour_lines(buf, top, bottom)
  local marks = vim.api.nvim_buf_get_extmarks(
    buf,
    hint_namespace,
    { top, 0 },
    { bottom, -1 },
    { details = true }
  )
  for _, mark in ipairs(marks) do
    local id, row, column, details = unpack(mark)
    if details and details.virt_text and recolour(details.virt_text) then
      vim.api.nvim_buf_set_extmark(buf, hint_namespace, row, column, {
        id = id,
        virt_text = details.virt_text,
        virt_text_pos = 'inline',
      })
    end
  end
end

--- Call it once hints are enabled: providers run in the order in which they were first set.
function M.enable()
  vim.api.nvim_set_decoration_provider(vim.api.nvim_create_namespace('maze.verdict_colours'), {
    on_win = function(_, _, buf, top, bottom)
      if vim.bo[buf].filetype == 'maze' then
        recolour_lines(buf, top, bottom)
      end
      return false
    end,
  })
end

return M
