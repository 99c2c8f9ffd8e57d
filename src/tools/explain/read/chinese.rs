//! Translates the terms of Chinese errors into English, so that the rules that recognise errors are written
//! only in English.
//!
//! The translation goes term by term: "该模型不支持" becomes "the model not support", which is enough for the
//! rules.

use std::sync::LazyLock;

use foldhash::HashMap;

/// What stands for a run of Chinese that isn't in the glossary, in the text that is searched for errors.
pub const UNTRANSLATED: &str = "~";

/// How many characters are looked at for one term, including any spaces and line breaks inside it.
const TERM_REACH: usize = 24;

/// The English for one term of a text.
pub struct Translation {
    pub english: &'static str,
    /// How many bytes of the text the term took.
    pub bytes_read: usize,
}

/// Whether a character is a Chinese one, or the punctuation that goes with those.
pub fn is_chinese(character: char) -> bool {
    let is_ideograph = matches!(character, '\u{3400}'..='\u{9fff}');
    let is_full_width_ascii = matches!(character, '\u{ff01}'..='\u{ff5e}');
    is_ideograph || is_full_width_ascii || matches!(character, '、' | '。' | '【' | '】')
}

/// Translates the longest term of the glossary that `text` starts with.
pub fn translate(text: &str) -> Option<Translation> {
    let first_character = text.chars().next()?;
    let terms = TERMS_BY_FIRST_CHARACTER.get(&first_character)?;
    let translations = terms.iter().filter_map(|term| term.translate_start_of(text));
    translations.max_by_key(|translation| translation.bytes_read)
}

/// One term of the glossary.
struct Term {
    chinese: &'static str,
    english: &'static str,
}

impl Term {
    /// The translation, if `text` starts with this term. Whitespace is skipped, since a wrapped line may
    /// split the term.
    fn translate_start_of(&self, text: &str) -> Option<Translation> {
        let mut characters = text
            .char_indices()
            .take(TERM_REACH)
            .filter(|(_, character)| !character.is_whitespace());
        let mut bytes_read = 0;
        for expected in self.chinese.chars() {
            let (offset, character) = characters.next()?;
            if character != expected {
                return None;
            }
            bytes_read = offset + character.len_utf8();
        }
        Some(Translation { english: self.english, bytes_read })
    }
}

static TERMS_BY_FIRST_CHARACTER: LazyLock<HashMap<char, Vec<Term>>> = LazyLock::new(|| {
    let mut terms: HashMap<char, Vec<Term>> = HashMap::default();
    for &(english, alternatives) in GLOSSARY {
        for chinese in alternatives.split('|') {
            let first_character = chinese.chars().next().unwrap_or_default();
            terms.entry(first_character).or_default().push(Term { chinese, english });
        }
    }
    terms
});

/// Each English phrase with the Chinese terms that it replaces, which have `|` between them.
const GLOSSARY: &[(&str, &str)] = &[
    // Complaints, and the words that offer other values.
    (
        "not support",
        "不支持|不被|未支持|不被支持|不受支持|暂不支持|不再支持|不支援|不可用|不适用|不接受|不兼容|\
        不允许|不被允许|不能使用|无法使用|不可使用|禁止",
    ),
    (
        "not supported",
        "不能设置|不可设置|不能传入|不能传|不能指定|已弃用|已废弃|不能传递|不能用于|不能开启|无法开启|\
        不具备",
    ),
    ("cannot be", "不能为|不可为|不得为|不能是|不能取|不能设为|不能设置为|不能与|不可与|不能和"),
    ("model has no", "模型没有|模型无"),
    ("unknown", "未知|无法识别|不识别|未识别|不能识别|多余"),
    ("invalid", "无效|非法|不合法|不正确|有误|不对|無效|校验失败|验证失败|不符合"),
    ("parameter invalid", "参数错误|参数异常"),
    ("value invalid", "取值错误|值错误"),
    (
        "must be",
        "必须为|必须是|必须设置为|必须设为|应为|应该是|应当为|只能为|只能是|只能设置为|只能取|需为|须为|\
        需设置为|固定为|必须|应在|需在|须在|需要为",
    ),
    (
        "only supports",
        "仅支持|只支持|仅允许|只允许|仅限|只接受|仅接受|仅可|仅在|只能在|只能通过|只能用于|仅适用于|\
        僅支援|僅支持|只支援",
    ),
    (
        "supported values",
        "可选值|可选项|支持的值|支持的取值|有效值|合法值|允许的值|允许值|可用值|可用的值|有效取值|\
        合法取值|可选取值|支持的档位|可选档位|支持的级别|支持的等级|可选|以下之一|以下值之一",
    ),
    ("supported parameters", "支持的参数|支持的字段|允许的参数|允许的字段"),
    ("supports", "支持"),
    ("please use", "请使用|请改用|请选择|请设置为|请改为|改用|请用"),
    (
        "cannot be disabled",
        "不能关闭|无法关闭|不可关闭|不支持关闭|不允许关闭|不能禁用|无法禁用|不可禁用|不支持禁用|\
        不允许禁用|必须开启|必须启用|强制开启",
    ),
    ("always thinks", "仅支持思考模式|只支持思考模式|始终思考|始终开启|总是思考|强制思考"),
    ("disabled", "关闭|禁用"),
    ("disabled when", "关闭时|禁用时"),
    ("together", "同时|互斥|冲突|二选一"),
    (
        "at most",
        "过大|太大|超过|超出|过多|太多|不能大于|不得大于|不能超过|不得超过|小于等于|小于或等于|必须小于|\
        最大值|上限|最大为|最多|不能高于|不得高于|过高|最大支持|最大只能|超限|超過",
    ),
    ("at least", "过小|太小|不能小于|不得小于|大于等于|必须大于|最小值|下限|至少"),
    ("range", "范围|区间|之间"),
    ("missing", "缺少|缺失|丢失|未提供|不能为空|必填|不可省略|不能省略"),
    ("passed back", "回传|传回|必须回传|必须传回"),
    // Settings.
    ("in thinking mode", "思考模式下|思考模式时|思考模式中|开启思考时|启用思考时|推理模式下"),
    (
        "reasoning effort",
        "思考强度|推理强度|思考等级|思考级别|思考档位|推理等级|推理级别|推理档位|推理力度|思考深度|\
        推理努力",
    ),
    ("thinking budget", "思考预算|推理预算|思维预算"),
    ("reasoning content", "思考内容|推理内容|思维链内容|思考签名"),
    ("adaptive thinking", "自适应思考"),
    ("thinking", "思考模式|深度思考|思考功能|思考|推理模式"),
    ("temperature", "温度"),
    ("max tokens", "最大输出长度|最大输出"),
    ("tool choice", "强制工具调用|强制调用工具|工具选择"),
    ("tools", "工具调用|函数调用|函数工具|工具"),
    ("streaming", "流式"),
    // Words that hold a sentence together.
    ("value", "取值|的值|数值|值"),
    ("parameter", "参数|參數|字段|选项"),
    ("type", "类型"),
    ("model", "模型"),
    ("endpoint", "接口|端点"),
    ("the", "该|此|当前|这个|的|了|请求|传入|使用|设置|调用|内|中"),
    ("is", "为|是|有"),
    ("got", "收到|实际|当前值"),
    ("to", "在|到|至"),
    ("or", "或|或者"),
    ("and", "和|与|及|以及"),
    // Signs that no setting was rejected.
    ("ignored", "已忽略|将被忽略|会被忽略|忽略|不生效|未生效|没生效|没有生效|没有效果|没效果|无效果"),
    ("?", "吗"),
    // Errors about other topics.
    ("insufficient balance", "余额不足|额度不足|欠费|配额不足|额度已用尽|额度已用完"),
    (
        "invalid api key",
        "令牌无效|无效的令牌|无效令牌|密钥无效|无效的密钥|令牌已过期|鉴权失败|认证失败|身份验证失败",
    ),
    ("rate limit", "限流|请求过于频繁|速率限制|并发数过高|频率过高"),
    ("context length", "上下文|上下文长度|上下文窗口|输入长度|输入过长|输入超长"),
    ("model not found", "模型不存在|无可用渠道"),
    ("content filter", "敏感内容|不安全"),
    // Punctuation.
    (",", "，|、"),
    (":", "："),
    (";", "；"),
    ("!", "。|！"),
    ("?", "？"),
    ("(", "（|【"),
    (")", "）|】"),
    ("=", "＝"),
];
